package dev.mullion.connector.jdbc.dialect;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns values into the objects that a driver binds, and times back into numbers. */
public final class JavaValues {
    private JavaValues() {}

    /** A value, boxed as {@link Values} does, for a column of that kind. Times change their kind in the zone. */
    public static @Nullable Object of(@Nullable Object value, DataType type, Kind target, Zone zone) {
        return switch (value) {
            case null -> null;
            case Integer days
            when type == ScalarType.DATE ->
                target == Kind.YEAR ? (Object) Dates.year(days) : LocalDate.ofEpochDay(days);
            case Long micros
            when type == ScalarType.TIMESTAMP ->
                target == Kind.INSTANT ? instant(micros) : local(zone.toLocal(micros), target);
            case Long micros
            when type == ScalarType.TIMESTAMP_NTZ ->
                target == Kind.INSTANT ? instant(zone.toInstant(micros)) : local(micros, target);
            case Double number when type == ScalarType.FLOAT -> number.floatValue();
            case List<?> elements ->
                elements.stream()
                        .map(element -> of(element, ((ArrayType) type).element(), target, zone))
                        .toArray();
            default -> value;
        };
    }

    public static boolean isTimestamp(DataType type) {
        return type == ScalarType.TIMESTAMP || type == ScalarType.TIMESTAMP_NTZ;
    }

    static long micros(LocalDateTime time) {
        return Micros.of(time.toLocalDate().toEpochDay(), micros(time.toLocalTime()));
    }

    static long micros(LocalTime time) {
        return time.toNanoOfDay() / 1000;
    }

    private static OffsetDateTime instant(long micros) {
        return Micros.toInstant(micros).atOffset(ZoneOffset.UTC);
    }

    private static Object local(long micros, Kind target) {
        LocalDateTime time = instant(micros).toLocalDateTime();
        return target == Kind.TIME ? time.toLocalTime() : time;
    }
}
