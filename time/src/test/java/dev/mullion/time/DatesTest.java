package dev.mullion.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.temporal.IsoFields;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class DatesTest {
    @Provide
    Arbitrary<Integer> innerDates() {
        return Arbitraries.oneOf(
                Arbitraries.integers().between(-30_000, 30_000),
                Arbitraries.integers().between(-2_000_000_000, 2_000_000_000));
    }

    @Example
    void everyDayOfFourCenturiesRoundTrips() {
        for (int date = 0; date <= 146_097; date++) {
            LocalDate expected = LocalDate.ofEpochDay(date);
            long civil = Dates.civil(date);
            assertThat(LocalDate.of(Dates.yearOf(civil), Dates.monthOf(civil), Dates.dayOf(civil)))
                    .isEqualTo(expected);
            assertThat(Dates.of(expected.getYear(), expected.getMonthValue(), expected.getDayOfMonth()))
                    .isEqualTo(date);
        }
    }

    @Property(seed = "1")
    void fieldsAgreeWithJavaTime(@ForAll int date) {
        LocalDate expected = LocalDate.ofEpochDay(date);
        assertThat(LocalDate.of(Dates.year(date), Dates.month(date), Dates.dayOfMonth(date)))
                .isEqualTo(expected);
        assertThat(Dates.quarter(date)).isEqualTo(expected.get(IsoFields.QUARTER_OF_YEAR));
        assertThat(Dates.dayOfYear(date)).isEqualTo(expected.getDayOfYear());
        assertThat(Dates.weekday(date) + 1).isEqualTo(expected.getDayOfWeek().getValue());
        assertThat(Dates.weekOfYear(date)).isEqualTo(expected.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        assertThat(Dates.yearOfWeek(date)).isEqualTo(expected.get(IsoFields.WEEK_BASED_YEAR));
        assertThat(Dates.lengthOfMonth(expected.getYear(), expected.getMonthValue()))
                .isEqualTo(expected.lengthOfMonth());
    }

    @Property(seed = "2")
    void arithmeticAgreesWithJavaTime(
            @ForAll("innerDates") int date, @ForAll @IntRange(min = -50_000, max = 50_000) int months) {
        LocalDate day = LocalDate.ofEpochDay(date);
        assertThat(LocalDate.ofEpochDay(Dates.addMonths(date, months))).isEqualTo(day.plusMonths(months));
        assertThat(LocalDate.ofEpochDay(Dates.lastOfMonth(date))).isEqualTo(day.withDayOfMonth(day.lengthOfMonth()));
        assertThat(LocalDate.ofEpochDay(Dates.startOfMonth(date))).isEqualTo(day.withDayOfMonth(1));
        assertThat(LocalDate.ofEpochDay(Dates.startOfQuarter(date))).isEqualTo(day.with(IsoFields.DAY_OF_QUARTER, 1));
        assertThat(LocalDate.ofEpochDay(Dates.startOfYear(date))).isEqualTo(day.withDayOfYear(1));
    }

    @Example
    void aDateOutOfRangeIsAnError() {
        assertThatThrownBy(() -> Dates.addMonths(0, Integer.MAX_VALUE))
                .isInstanceOfSatisfying(
                        TimeException.class,
                        error -> assertThat(error.condition()).isEqualTo("ARITHMETIC_OVERFLOW"));
    }
}
