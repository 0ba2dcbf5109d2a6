package dev.mullion.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ZoneTest {
    private static final long YEAR = 365 * Micros.PER_DAY;

    @Provide
    Arbitrary<Zone> zones() {
        return Arbitraries.of(new TreeSet<>(ZoneId.getAvailableZoneIds())).map(Zone::of);
    }

    @Provide
    Arbitrary<Long> times() {
        return Arbitraries.of(150L, 250L, 280_000L)
                .flatMap(years -> Arbitraries.randomValue(random -> random.nextLong(-years * YEAR, years * YEAR)));
    }

    @Property(seed = "1", tries = 3000)
    void conversionsAgreeWithJavaTime(@ForAll("zones") Zone zone, @ForAll("times") long time) {
        assertConverts(zone, time);
    }

    @Property(seed = "2", tries = 1500)
    void gapsAndOverlapsAgreeWithJavaTime(@ForAll("zones") Zone zone, @ForAll("times") long time) {
        ZoneOffsetTransition change = zone.zoneId().getRules().previousTransition(Micros.toInstant(time));
        if (change == null) {
            assertConverts(zone, time);
            return;
        }
        for (long edge : new long[] {
            Micros.of(change.getInstant()), micros(change.getDateTimeBefore()), micros(change.getDateTimeAfter())
        }) {
            assertConverts(zone, edge - 1);
            assertConverts(zone, edge);
        }
    }

    private static void assertConverts(Zone zone, long time) {
        ZonedDateTime zoned = Micros.toInstant(time).atZone(zone.zoneId());
        assertThat(zone.toLocal(time)).isEqualTo(micros(zoned.toLocalDateTime()));
        assertThat(LocalDate.ofEpochDay(zone.date(time))).isEqualTo(zoned.toLocalDate());
        assertThat(zone.secondOfDay(time)).isEqualTo(zoned.toLocalTime().toSecondOfDay());
        assertThat(zone.toInstant(time)).isEqualTo(micros(local(time).atZone(zone.zoneId())));
        assertThat(zone.startOfDay(zone.date(time)))
                .isEqualTo(micros(zoned.toLocalDate().atStartOfDay(zone.zoneId())));
        assertThat(Timestamps.truncate(time, Micros.PER_HOUR, zone))
                .isEqualTo(micros(zoned.truncatedTo(ChronoUnit.HOURS)));
        assertThat(Timestamps.addDays(time - Micros.PER_DAY, 1, zone))
                .isEqualTo(micros(zoned.minusHours(24).plusDays(1)));
    }

    @Property(seed = "3")
    void monthArithmeticAgreesWithJavaTime(
            @ForAll("zones") Zone zone,
            @ForAll("times") long time,
            @ForAll @IntRange(min = -20_000, max = 20_000) int amount) {
        assertThat(Timestamps.addMonths(time, amount, zone))
                .isEqualTo(micros(Micros.toInstant(time).atZone(zone.zoneId()).plusMonths(amount)));
        long other = time + amount * Micros.PER_HOUR;
        assertThat(Timestamps.wholeMonthsBetween(time, other))
                .isEqualTo(ChronoUnit.MONTHS.between(local(time), local(other)));
    }

    @Example
    void takesSparksSpellings() {
        assertThat(Zone.of("+8:00").offsetAt(0)).isEqualTo(8 * Micros.PER_HOUR);
        assertThat(Zone.of("GMT-1:3").offsetAt(0)).isEqualTo(-63 * Micros.PER_MINUTE);
        assertThat(Zone.of("PST").zoneId()).isEqualTo(ZoneId.of("America/Los_Angeles"));
        assertThat(Zone.of("EST").isFixed()).isTrue();
        assertThatThrownBy(() -> Zone.of("Mars/Base")).hasMessageContaining("'Mars/Base' is not a time zone");
    }

    @Example
    void survivesSerialization() throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(Zone.of("Asia/Kolkata"));
        }
        Zone copy = (Zone) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(copy).isEqualTo(Zone.of("Asia/Kolkata"));
        assertThat(copy.toLocal(0)).isEqualTo(330 * Micros.PER_MINUTE);
    }

    private static LocalDateTime local(long micros) {
        return LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), ZoneOffset.UTC);
    }

    private static long micros(LocalDateTime local) {
        return micros(local.atZone(ZoneOffset.UTC));
    }

    private static long micros(ZonedDateTime time) {
        return time.toEpochSecond() * 1_000_000 + time.getNano() / 1000;
    }
}
