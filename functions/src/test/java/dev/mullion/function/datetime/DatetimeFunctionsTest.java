package dev.mullion.function.datetime;

import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.time.Zone;
import dev.mullion.time.text.TimestampText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Spark's recorded answers cannot show: the default mode, the clock, and laws over all values. */
class DatetimeFunctionsTest {
    private static final Zone ZONE = Zone.of("America/Los_Angeles");
    private static final long NOW = TimestampText.parse("2024-03-01 02:30:00.5", Zone.UTC);
    private static final BindContext DEFAULT = new BindContext(Settings.DEFAULTS, ZONE, NOW);
    private static final BindContext ANSI = new BindContext(Settings.DEFAULTS.with(Settings.ANSI, "true"), ZONE, NOW);

    private static Expression call(BindContext context, String function, String arguments) {
        return FunctionTable.call(
                function,
                context,
                Arrays.stream(arguments.split(";")).map(Literal::of).toArray(Expression[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            year           | soon                  | CAST_INVALID_INPUT     | soon
            from_unixtime  | abc                   | CAST_INVALID_INPUT     | abc
            to_date        | 2021-02-30            | CAST_INVALID_INPUT     | 2021-02-30
            to_timestamp   | 31/04/2021;dd/MM/yyyy | CANNOT_PARSE_TIMESTAMP | 31/04/2021
            unix_timestamp | 2021-01-01            | CANNOT_PARSE_TIMESTAMP | 2021-01-01
            next_day       | 2021-01-01;someday    | ILLEGAL_DAY_OF_WEEK    | someday
            """)
    void unreadableInputIsACountedNullUnlessAnsiIsSet(String function, String arguments, String condition, String bad) {
        UnparsedValues unparsed = new UnparsedValues();
        assertThat(Evaluator.fold(call(DEFAULT, function, arguments), unparsed).value())
                .isNull();
        assertThat(unparsed.count()).isEqualTo(1);
        assertThat(unparsed.example().orElseThrow()).contains(bad);
        assertThatThrownBy(() -> Evaluator.fold(call(ANSI, function, arguments), unparsed))
                .hasMessageContainingAll(condition, bad);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            try_to_timestamp   | 2021;yyyy-bb         | INVALID_DATETIME_PATTERN
            date_format        | 2021-01-01;yyyy-bb   | INVALID_DATETIME_PATTERN
            from_utc_timestamp | 2021-01-01;Mars/Base | INVALID_TIMEZONE
            """)
    void anInvalidPatternOrZoneIsAlwaysAnError(String function, String arguments, String condition) {
        assertThatThrownBy(() -> Evaluator.fold(call(DEFAULT, function, arguments), new UnparsedValues()))
                .hasMessageContaining(condition);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            current_date      | 2024-02-29
            current_timestamp | 2024-02-29 18:30:00.5
            localtimestamp    | 2024-02-29 18:30:00.5
            unix_timestamp    | 1709260200
            current_timezone  | America/Los_Angeles
            """)
    void theClockIsTheQuerysInstantInTheSessionsZone(String function, String expected) {
        assertThat(Casts.text((Literal) FunctionTable.call(function, DEFAULT), DEFAULT))
                .isEqualTo(expected);
    }

    @Test
    void specialWordsFollowTheSameClock() {
        assertThat(Casts.text((Literal) Casts.explicit(Literal.of(" Tomorrow "), TIMESTAMP, DEFAULT), DEFAULT))
                .isEqualTo("2024-03-01 00:00:00");
    }

    @Test
    void operatorsAreNamedByTheirTypes() {
        assertThat(DatetimeOperators.columnName("+", INT, DATE, "n", "d")).contains("date_add(d, n)");
        assertThat(DatetimeOperators.columnName("+", DayTimeType.DAY_TO_SECOND, STRING, "i", "s"))
                .contains("s + i");
        assertThat(DatetimeOperators.columnName("*", INT, YearMonthType.YEAR_TO_MONTH, "n", "i"))
                .contains("(i * n)");
        assertThat(DatetimeOperators.columnName("-", DATE, DATE, "a", "b")).isEmpty();
        assertThat(DatetimeOperators.columnName("+", INT, INT, "a", "b")).isEmpty();
    }

    @Property(seed = "1")
    void dividingAnIntervalRoundsHalfAwayFromZero(@ForAll long length, @ForAll long divisor) {
        Assume.that(divisor != 0 && (length != Long.MIN_VALUE || divisor != -1));
        assertThat(BigDecimal.valueOf(IntervalArithmetic.divide(length, divisor)))
                .isEqualTo(BigDecimal.valueOf(length).divide(BigDecimal.valueOf(divisor), 0, RoundingMode.HALF_UP));
    }
}
