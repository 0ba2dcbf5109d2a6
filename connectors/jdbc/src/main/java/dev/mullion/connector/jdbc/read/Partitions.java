package dev.mullion.connector.jdbc.read;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.connector.jdbc.dialect.JavaValues;
import dev.mullion.connector.jdbc.dialect.Kind;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.time.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** The conditions by which a table is read in several queries. Without any it is read in one. */
public final class Partitions {
    public static final int MAX_COUNT = 10_000;
    public static final Partitions NONE = new Partitions(List.of());

    final List<Sql> conditions;

    private Partitions(List<Sql> conditions) {
        this.conditions = conditions;
    }

    /** A query for each of the user's own conditions. */
    public static Partitions of(List<String> predicates) {
        return new Partitions(
                predicates.stream().map(text -> Sql.of("(" + text + "\n)")).toList());
    }

    /**
     * The values that are cut into ranges.
     *
     * @param lower a whole number, a date or a timestamp, as text
     * @param isFilter whether rows outside the bounds are left out, rather than added to the first and the last range
     */
    public record Bounds(String lower, String upper, boolean isFilter) {}

    /** Equal ranges, cut where Spark cuts them. */
    public static Partitions of(RemoteColumn column, Bounds bounds, int count, Database database) {
        DataType declared = column.type();
        if (!declared.isNumeric() && declared != ScalarType.DATE && !JavaValues.isTimestamp(declared)) {
            throw Condition.INVALID_OPTIONS.error(
                    "The partition column %s must hold numbers, dates or timestamps, not %s.",
                    column.name(), declared.sql());
        }
        // Instants that rise would not give rising times of day where the clocks go back, and ranges would overlap.
        DataType scale = column.kind() == Kind.WALL_CLOCK ? ScalarType.TIMESTAMP_NTZ : declared;
        Axis axis = new Axis(column, declared.isNumeric() ? ScalarType.BIGINT : scale, database);
        long lower = axis.parse(bounds.lower);
        long upper = axis.parse(bounds.upper);
        if (lower > upper) {
            throw Condition.INVALID_OPTIONS.error(
                    "The lower bound %s lies above the upper bound %s.", bounds.lower, bounds.upper);
        }
        // The same holds for a server that compares instants in its own zone, unless the cuts are an hour apart.
        boolean isZoned = column.comparison() != null && column.comparison().slack() > 0;
        List<Long> cuts = cuts(lower, upper, isZoned ? Math.clamp((upper - lower) / Micros.PER_HOUR, 1, count) : count);
        List<Sql> conditions = new ArrayList<>();
        for (int index = 0; index <= cuts.size(); index++) {
            List<Sql> limits = new ArrayList<>();
            if (index > 0 || bounds.isFilter) {
                limits.add(axis.test(">=", index > 0 ? cuts.get(index - 1) : lower));
            }
            if (index < cuts.size() || bounds.isFilter) {
                limits.add(index < cuts.size() ? axis.test("<", cuts.get(index)) : axis.test("<=", upper));
            }
            if (index == 0 && !bounds.isFilter) {
                Sql nulls = Sql.of(column.quoted() + " IS NULL");
                limits.replaceAll(limit -> Sql.or(List.of(limit, nulls)));
            }
            if (!limits.isEmpty()) {
                conditions.add(Sql.and(limits));
            }
        }
        return new Partitions(conditions);
    }

    /** What the equal strides leave over is shared by the two ends. The distance is unsigned, since it may pass 2^63. */
    private static List<Long> cuts(long lower, long upper, int count) {
        long distance = upper - lower;
        long parts = Long.compareUnsigned(distance, count) < 0 ? Math.max(1, distance) : count;
        long stride = Long.divideUnsigned(distance, parts);
        long start = lower + Math.ceilDiv(Long.remainderUnsigned(distance, parts), 2);
        return LongStream.range(1, parts)
                .mapToObj(part -> start + part * stride)
                .toList();
    }

    /** The column's values as whole numbers: themselves, days or microseconds. */
    private record Axis(RemoteColumn column, DataType type, Database database) {
        long parse(String bound) {
            BindContext context = database.strictContext();
            Literal parsed = Evaluator.fold(Casts.orNull(Literal.of(bound), type, context), new UnparsedValues());
            if (parsed.value() instanceof Number number) {
                return number.longValue();
            }
            throw Condition.INVALID_OPTIONS.error(
                    "A bound of the partition column %s must be a %s, not '%s'.", column.name(), type.sql(), bound);
        }

        Sql test(String operator, long position) {
            Object boxed = type == ScalarType.DATE ? (Object) (int) position : (Object) position;
            Object value = requireNonNull(JavaValues.of(boxed, type, column.kind(), database.zone()));
            return new Sql(
                    column.quoted() + " " + operator + " " + database.dialect().parameter(column, type),
                    List.of(new Sql.Parameter(column, value)));
        }
    }
}
