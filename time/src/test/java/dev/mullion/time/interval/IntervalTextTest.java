package dev.mullion.time.interval;

import static dev.mullion.time.interval.IntervalField.DAY;
import static dev.mullion.time.interval.IntervalField.MONTH;
import static dev.mullion.time.interval.IntervalField.SECOND;
import static dev.mullion.time.interval.IntervalField.YEAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.time.TimeException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected texts are Spark 4.1's. */
class IntervalTextTest {
    @Property(seed = "1")
    void printedIntervalsReadBack(@ForAll int months, @ForAll int days, @ForAll long micros) {
        assertThat(IntervalText.parse(IntervalText.toString(months, YEAR, MONTH), YEAR, MONTH))
                .isEqualTo(months);
        assertThat(IntervalText.parse(IntervalText.toString(micros, DAY, SECOND), DAY, SECOND))
                .isEqualTo(micros);
        CalendarInterval interval = new CalendarInterval(months, days, micros);
        assertThat(CalendarInterval.parse(interval.toString())).isEqualTo(interval);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1-2             | YEAR   | MONTH  | INTERVAL '1-2' YEAR TO MONTH
            1 2             | DAY    | HOUR   | INTERVAL '1 02' DAY TO HOUR
            1 2:3:4.1234567 | DAY    | SECOND | INTERVAL '1 02:03:04.123456' DAY TO SECOND
            100:3.5         | MINUTE | SECOND | INTERVAL '100:03.5' MINUTE TO SECOND
            " +1.5 "        | SECOND | SECOND | INTERVAL '01.5' SECOND
            """)
    void readsFields(String text, IntervalField start, IntervalField end, String expected) {
        assertThat(IntervalText.toString(IntervalText.parse(text, start, end), start, end))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1-12                | YEAR   | MONTH
            1                   | YEAR   | MONTH
            99999999999         | YEAR   | YEAR
            interval -'-1' year | MONTH  | MONTH
            1 002               | DAY    | HOUR
            1 2:3:4             | DAY    | MINUTE
            1.5                 | MINUTE | MINUTE
            """)
    void refusesFieldsThatDoNotFit(String text, IntervalField start, IntervalField end) {
        assertThatThrownBy(() -> IntervalText.parse(text, start, end))
                .isInstanceOf(TimeException.class)
                .hasMessageContaining(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 hour 30 minutes            | 1 hours 30 minutes   | HOUR   | MINUTE
            interval 1 week              | 7 days               | DAY    | DAY
            - 1 day                      | -1 days              | DAY    | DAY
            .5 second                    | 0.5 seconds          | SECOND | SECOND
            1 millisecond 2 microseconds | 0.001002 seconds     | SECOND | SECOND
            0 days                       | 0 seconds            | DAY    | DAY
            -1.5 seconds 1 year          | 1 years -1.5 seconds | YEAR   | SECOND
            """)
    void readsUnits(String text, String expected, IntervalField start, IntervalField end) {
        MultiUnitInterval interval = MultiUnitInterval.parse(text);
        assertThat(interval.value()).hasToString(expected);
        assertThat(interval.start()).isEqualTo(start);
        assertThat(interval.end()).isEqualTo(end);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "interval", "1", "1day", "1 dayss", "1.5 hours", "3000000000 days", "1 nanosecond"})
    void refusesMalformedUnits(String text) {
        assertThatThrownBy(() -> MultiUnitInterval.parse(text))
                .isInstanceOf(TimeException.class)
                .hasMessageContaining("'" + text + "'");
    }
}
