package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
    private static final String ANCIENT = "SELECT TIMESTAMPTZ '1899-12-31 23:59:59+00' AS t";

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
    void ancientHybridTimestampsAreRefused(String version, String marker, boolean isInt96, boolean isRefused) {
        Path path = DuckDb.write(
                folder,
                isInt96 ? ANCIENT.replace("TIMESTAMPTZ", "TIMESTAMP") : ANCIENT,
                "WRITE_TIMESTAMP_AS_INT96 " + isInt96,
                "KV_METADATA {'org.apache.spark.version': '%s', 'org.apache.spark.%s': ''}".formatted(version, marker));
        if (isRefused) {
            assertThatThrownBy(() -> Scans.rows(path))
                    .hasMessageContainingAll("READ_ANCIENT_DATETIME", "`t`", path.toString());
        } else {
            assertThat(Scans.column(path, ScalarType.TIMESTAMP)).containsExactly(micros("1899-12-31T23:59:59Z"));
        }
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
