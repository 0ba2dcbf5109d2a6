package dev.mullion.time.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CastTextTest {
    @Property(seed = "1")
    void datesPrintAsIsoAndReadBack(@ForAll int date) {
        assertThat(DateText.toString(date)).isEqualTo(LocalDate.ofEpochDay(date).toString());
        assertThat(DateText.parse(DateText.toString(date))).isEqualTo(date);
    }

    @Property(seed = "2")
    void timestampsReadBack(@ForAll @LongRange(min = Long.MIN_VALUE + 1) long instant) {
        Zone zone = Zone.of("+05:45");
        assertThat(TimestampText.parse(TimestampText.toString(instant, zone), zone))
                .isEqualTo(instant);
    }

    @Property(seed = "3")
    void readsJavaTimesIsoForm(
            @ForAll @LongRange(max = 1L << 57) long instant, @ForAll @IntRange(min = -1080, max = 1080) int minutes) {
        String text = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                Micros.toInstant(instant).atOffset(ZoneOffset.ofTotalSeconds(minutes * 60)));
        assertThat(TimestampText.parse(text, Zone.of("Asia/Tokyo"))).isEqualTo(instant);
    }

    /** The expected values are Spark 4.1's, in UTC. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '2020-01-01T'                  |                            | 2020-01-01
            '2020-01-01 '                  | 2020-01-01 00:00:00        | 2020-01-01
            2020-01-01 1                   | 2020-01-01 01:00:00        | 2020-01-01
            2020-01-01 1:                  |                            | 2020-01-01
            2020-01-01 1:2Z                |                            | 2020-01-01
            2020-01-01 1:2:3.              | 2020-01-01 01:02:03        | 2020-01-01
            2020-01-01 1:2:3+1:2           | 2020-01-01 00:00:03        | 2020-01-01
            2020-01-01 1:2:3.1234567891+1  | 2020-01-01 00:02:03.123456 | 2020-01-01
            2020-01-01 1:2:3 EST           | 2020-01-01 06:02:03        | 2020-01-01
            2020-01-01 1:2:3 est           |                            | 2020-01-01
            2020-01-01 24:00:00            |                            | 2020-01-01
            2020-01-01Z                    |                            |
            2020-01 1                      |                            |
            -2020-1                        | -2020-01-01 00:00:00       | -2020-01-01
            202                            |                            |
            T                              |                            |
            12:                            |                            |
            294247-01-01                   | +294247-01-01 00:00:00     | +294247-01-01
            294248-01-01                   |                            | +294248-01-01
            1234567-01-01                  |                            | +1234567-01-01
            """)
    void readsAsSparkDoes(String text, String timestamp, String date) {
        byte[] bytes = ("1" + text + "1").getBytes(UTF_8);
        long instant = TimestampText.tryParse(bytes, 1, bytes.length - 1, Zone.UTC);
        long day = DateText.tryParse(bytes, 1, bytes.length - 1);
        assertThat(instant == Micros.INVALID ? null : TimestampText.toString(instant, Zone.UTC))
                .isEqualTo(timestamp);
        assertThat(day == Micros.INVALID ? null : DateText.toString((int) day)).isEqualTo(date);
    }

    @Test
    void aTimeAloneNeedsAZoneToHaveADate() {
        assertThat(TimestampText.toString(TimestampText.parse("T12:30", Zone.UTC), Zone.UTC))
                .endsWith(" 12:30:00");
        assertThatThrownBy(() -> TimestampText.parseLocal("12:30")).hasMessageContaining("'12:30'");
    }
}
