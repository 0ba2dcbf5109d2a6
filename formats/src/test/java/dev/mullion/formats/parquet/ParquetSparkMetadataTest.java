package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.ScalarType;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Spark's entries in a footer change. */
class ParquetSparkMetadataTest {
    private static final String SPARK_2 = "KV_METADATA {'org.apache.spark.version': '2.4.8'}";
    private static final String ANCIENT = "SELECT TIMESTAMPTZ '1582-10-14 23:59:59+00' AS t";
    private static final String ZONE = "'org.apache.spark.timeZone'";

    @TempDir
    Path folder;

    @Test
    void hybridDatesKeepTheirNames() {
        Path path =
                DuckDb.write(folder, "SELECT DATE '1970-01-01' + i::INT FROM range(-719164, -141000, 3) t(i)", SPARK_2);
        Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
        List<Object> expected = new ArrayList<>();
        for (long day = -719_164; day < -141_000; day += 3) {
            hybrid.setTimeInMillis(Duration.ofDays(day).toMillis());
            LocalDate month = LocalDate.of(hybrid.get(Calendar.YEAR), hybrid.get(Calendar.MONTH) + 1, 1);
            expected.add(
                    (int) month.plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1).toEpochDay());
        }
        assertThat(Scans.column(path, ScalarType.DATE)).isEqualTo(expected);
    }

    @Test
    void statisticsOfHybridDatesAreRebasedToo() {
        ParquetFile file = Scans.open(DuckDb.write(folder, "SELECT DATE '1582-10-14'", SPARK_2));
        int day = (int) LocalDate.of(1582, 10, 4).toEpochDay();
        assertThat(file.pieces(file.schema(), List.of(), List.of(new ValueRange(0, day, day))))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "2.4.8, other,          false, true",
        "3.0.1, other,          false, false",
        "3.0.1, other,          true,  true",
        "4.1.2, other,          true,  false",
        "4.1.2, legacyDateTime, false, true",
        "4.1.2, legacyDateTime, true,  false",
        "4.1.2, legacyINT96,    true,  true",
        "4.1.2, legacyINT96,    false, false"
    })
    void theVersionAndTheMarkerSayWhichCalendarItIs(String version, String marker, boolean isInt96, boolean isHybrid) {
        Path path = DuckDb.write(
                folder,
                isInt96 ? ANCIENT.replace("TIMESTAMPTZ", "TIMESTAMP") : ANCIENT,
                "WRITE_TIMESTAMP_AS_INT96 " + isInt96,
                "KV_METADATA {'org.apache.spark.version': '%s', 'org.apache.spark.%s': '', %s: 'UTC'}"
                        .formatted(version, marker, ZONE));
        assertThat(Scans.column(path, ScalarType.TIMESTAMP))
                .containsExactly(micros(isHybrid ? "1582-10-04T23:59:59Z" : "1582-10-14T23:59:59Z"));
    }

    /** What Spark 4.1.2 stored in its LEGACY mode, and what it read back. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            America/Los_Angeles, -62135740800000000, -62135568422000000
            America/Los_Angeles, -30604708799999999, -30605141221999999
            America/Los_Angeles, -12219264000000001, -12220128422000001
            America/Los_Angeles, -12219264000000000, -12219264422000000
            America/Los_Angeles, -3773714400000000, -3773714822000000
            America/Los_Angeles, -2717636400000000, -2717636400000000
            America/Los_Angeles, -2208988801000000, -2208988801000000
            Asia/Shanghai, -62135798400000000, -62135625943000000
            Asia/Shanghai, -30604766399999999, -30605198742999999
            Asia/Shanghai, -12219321600000001, -12220185943000001
            Asia/Shanghai, -12219321600000000, -12219321943000000
            Asia/Shanghai, -3773772000000000, -3773772343000000
            Asia/Shanghai, -2717694000000000, -2717694343000000
            Asia/Shanghai, -2209046401000000, -2209046744000000
            Europe/Paris, -62135773200000000, -62135597361000000
            Europe/Paris, -30604741199999999, -30605170160999999
            Europe/Paris, -12219296400000001, -12220157361000001
            Europe/Paris, -12219296400000000, -12219293361000000
            Europe/Paris, -3773746800000000, -3773743761000000
            Europe/Paris, -2717668800000000, -2717665761000000
            Europe/Paris, -2209021201000000, -2209018162000000
            UTC, -62135769600000000, -62135596800000000
            UTC, -30604737599999999, -30605169599999999
            UTC, -12219292800000001, -12220156800000001
            UTC, -12219292800000000, -12219292800000000
            UTC, -3773743200000000, -3773743200000000
            UTC, -2717665200000000, -2717665200000000
            UTC, -2209017601000000, -2209017601000000
            """)
    void hybridTimestampsKeepWhatTheWritersClockShowed(String zone, long stored, long read) {
        Path path = DuckDb.write(
                folder,
                "SELECT make_timestamptz(%d) AS t".formatted(stored),
                "KV_METADATA {'org.apache.spark.version': '4.1.2', 'org.apache.spark.legacyDateTime': '', %s: '%s'}"
                        .formatted(ZONE, zone));
        assertThat(Scans.column(path, ScalarType.TIMESTAMP)).containsExactly(read);
    }

    @Test
    void laterHybridTimestampsAreRead() {
        Path path = DuckDb.write(folder, "FROM (VALUES (TIMESTAMPTZ '1900-01-01 00:00:00+00'), (NULL))", SPARK_2);
        assertThat(Scans.column(path, ScalarType.TIMESTAMP)).containsExactly(micros("1900-01-01T00:00:00Z"), null);
    }

    @Test
    void intervalsAreKnownFromSparksSchema() {
        String schema = """
                {"type":"struct","fields":[
                  {"name":"a","type":"integer","nullable":true,"metadata":{"type":"interval day"}},
                  {"name":"b","type":"interval year to month","nullable":true,"metadata":{}},
                  {"name":"c","type":{"type":"array","elementType":"interval hour","containsNull":true}}]}""";
        Path path = DuckDb.write(
                folder,
                "SELECT 1 AS a, 14 AS b, [5::BIGINT] AS c",
                "KV_METADATA {'org.apache.spark.sql.parquet.row.metadata': '" + schema + "'}");
        assertThat(Scans.open(path).schema().simpleName())
                .isEqualTo("struct<a:int,b:interval year to month,c:array<interval hour>>");
        assertThat(Scans.rows(path)).containsExactly(List.of(1, 14, List.of(5L)));
    }

    private static long micros(String instant) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.parse(instant));
    }
}
