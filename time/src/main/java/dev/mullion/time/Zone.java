package dev.mullion.time;

import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A time zone that converts between instants and wall-clock ("local") times, both in microseconds since 1970.
 * It is immutable, and equal to another with the same {@link #id}.
 */
public final class Zone implements Serializable {
    private static final long serialVersionUID = 1;

    public static final Zone UTC = new Zone("UTC", ZoneId.ofOffset("UTC", ZoneOffset.UTC));

    /** Data can spell offsets in a great many ways. Past this many spellings the cache starts afresh. */
    private static final int CACHE_LIMIT = 4096;

    private static final int LAST_TABULATED_YEAR = 2104;
    private static final Map<String, Zone> CACHE = new ConcurrentHashMap<>();

    private final String id;
    private final transient ZoneId zoneId;
    private final transient long fixedOffset;
    private final transient @Nullable OffsetTable byInstant;
    private final transient @Nullable OffsetTable byLocal;

    private Zone(String id, ZoneId zoneId) {
        this.id = id;
        this.zoneId = zoneId;
        List<ZoneOffsetTransition> transitions = transitions(zoneId.getRules());
        if (transitions.isEmpty()) {
            fixedOffset = micros(zoneId.getRules().getOffset(Micros.toInstant(0)));
            byInstant = null;
            byLocal = null;
            return;
        }
        long[] instants = new long[transitions.size()];
        long[] locals = new long[instants.length];
        long[] offsets = new long[instants.length + 1];
        offsets[0] = micros(transitions.getFirst().getOffsetBefore());
        for (int i = 0; i < instants.length; i++) {
            offsets[i + 1] = micros(transitions.get(i).getOffsetAfter());
            instants[i] = transitions.get(i).toEpochSecond() * Micros.PER_SECOND;
            // Local times in a gap or an overlap take the offset from before it.
            locals[i] = instants[i] + Math.max(offsets[i], offsets[i + 1]);
        }
        fixedOffset = 0;
        byInstant = new OffsetTable(instants, offsets);
        byLocal = new OffsetTable(locals, offsets);
    }

    /** The zone for a region ({@code Europe/Paris}), an offset ({@code +8:00}, {@code GMT-3}) or a short id (PST). */
    public static Zone of(String id) {
        Zone zone = find(id);
        if (zone == null) {
            throw TimeCondition.INVALID_TIMEZONE.error(TimeCondition.quote(id)
                    + " is not a time zone. Give a region such as 'America/New_York' or an offset such as '+08:00'.");
        }
        return zone;
    }

    /** As {@link #of}, but gives null if there is no such zone. */
    public static @Nullable Zone find(String id) {
        if (id.equals(UTC.id)) {
            return UTC;
        }
        Zone zone = CACHE.get(id);
        if (zone != null) {
            return zone;
        }
        try {
            zone = new Zone(id, resolve(id));
        } catch (DateTimeException unknown) {
            return null;
        }
        if (CACHE.size() >= CACHE_LIMIT) {
            CACHE.clear();
        }
        CACHE.put(id, zone);
        return zone;
    }

    private static ZoneId resolve(String id) {
        return switch (id) {
            // Java 24 turned these into regions. Spark's Java versions have them as offsets.
            case "EST" -> ZoneOffset.ofHours(-5);
            case "MST" -> ZoneOffset.ofHours(-7);
            case "HST" -> ZoneOffset.ofHours(-10);
            default -> ZoneId.of(id.indexOf(':') < 0 ? id : padOffset(id), ZoneId.SHORT_IDS);
        };
    }

    /** Spark takes one digit for the hours and the minutes of an offset. */
    private static String padOffset(String id) {
        return id.replaceFirst("(?<=[+-])(?=\\d:)", "0").replaceFirst("(?<=[+-]\\d\\d:)(?=\\d$)", "0");
    }

    private static List<ZoneOffsetTransition> transitions(ZoneRules rules) {
        List<ZoneOffsetTransition> transitions = new ArrayList<>(rules.getTransitions());
        if (rules.getTransitionRules().isEmpty()) {
            return transitions;
        }
        ZoneOffsetTransition lastListed = transitions.getLast();
        for (int year = lastListed.getDateTimeAfter().getYear(); year <= LAST_TABULATED_YEAR; year++) {
            for (ZoneOffsetTransitionRule rule : rules.getTransitionRules()) {
                ZoneOffsetTransition transition = rule.createTransition(year);
                if (transition.toEpochSecond() > lastListed.toEpochSecond()) {
                    transitions.add(transition);
                }
            }
        }
        return transitions;
    }

    private static long micros(ZoneOffset offset) {
        return offset.getTotalSeconds() * Micros.PER_SECOND;
    }

    /** The id as it was given. */
    public String id() {
        return id;
    }

    public ZoneId zoneId() {
        return zoneId;
    }

    /** Whether the offset never changes. */
    public boolean isFixed() {
        return byInstant == null;
    }

    /** How many microseconds the wall clock is ahead of UTC at an instant. */
    public long offsetAt(long instant) {
        OffsetTable table = byInstant;
        if (table == null) {
            return fixedOffset;
        }
        return instant < OffsetTable.END ? table.at(instant) : farOffsetAt(instant);
    }

    private long farOffsetAt(long instant) {
        return micros(zoneId.getRules().getOffset(Micros.toInstant(instant)));
    }

    /** The offset that {@link #toInstant(long)} takes off a local time. */
    public long offsetOfLocal(long local) {
        OffsetTable table = byLocal;
        if (table == null) {
            return fixedOffset;
        }
        return local < OffsetTable.END ? table.at(local) : farOffsetOfLocal(local);
    }

    private long farOffsetOfLocal(long local) {
        return micros(zoneId.getRules().getOffset(LocalDateTime.ofInstant(Micros.toInstant(local), ZoneOffset.UTC)));
    }

    public long toLocal(long instant) {
        return Micros.add(instant, offsetAt(instant));
    }

    /** A local time in a gap moves later by the gap's length, and one in an overlap is the earlier instant. */
    public long toInstant(long local) {
        return Micros.add(local, -offsetOfLocal(local));
    }

    /** As {@link #toInstant(long)}, but in an overlap it keeps {@code preferredOffset}, as date arithmetic does. */
    public long toInstant(long local, long preferredOffset) {
        long instant = Micros.add(local, -preferredOffset);
        return offsetAt(instant) == preferredOffset ? instant : toInstant(local);
    }

    /** The instant of a local date and time of day, or {@link Micros#INVALID} if TIMESTAMP cannot hold it. */
    public long instantOrInvalid(long epochDay, long timeOfDay) {
        long local = Micros.ofOrInvalid(epochDay, timeOfDay);
        // Within hours of either end of the range an instant may exist though its local time does not.
        long offset = offsetOfLocal(local == Micros.INVALID && epochDay > 0 ? Long.MAX_VALUE : local);
        return Micros.ofOrInvalid(epochDay, timeOfDay - offset);
    }

    /** The wall clock's date at an instant. */
    public int date(long instant) {
        return Micros.date(instant, offsetAt(instant));
    }

    /** The wall clock's seconds since midnight at an instant. */
    public int secondOfDay(long instant) {
        return Micros.secondOfDay(instant, offsetAt(instant));
    }

    /** The first instant of a date. */
    public long startOfDay(int date) {
        long midnight = Micros.of(date, 0);
        long offset = offsetOfLocal(midnight);
        long instant = Micros.add(midnight, -offset);
        return offsetAt(instant) == offset ? instant : endOfGap(instant);
    }

    /** A gap that begins before midnight ends sooner than midnight plus its length. */
    private long endOfGap(long instantAfter) {
        return Micros.of(zoneId.getRules()
                .previousTransition(Micros.toInstant(instantAfter + 1))
                .getInstant());
    }

    private Object readResolve() {
        return of(id);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Zone zone && id.equals(zone.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return id;
    }
}
