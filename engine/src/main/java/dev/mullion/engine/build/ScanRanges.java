package dev.mullion.engine.build;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.general.condition.InSet;
import dev.mullion.planner.plan.Scan;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads from a scan's filters the bounds by which a reader can skip data. */
final class ScanRanges {
    private ScanRanges() {}

    static List<ValueRange> of(Scan scan) {
        return of(scan, Logical.and(scan.filters()));
    }

    private static List<ValueRange> of(Scan scan, Expression condition) {
        List<ValueRange> ranges = new ArrayList<>();
        if (condition instanceof Logical logical && logical.isAnd()) {
            logical.children().forEach(conjunct -> ranges.addAll(of(scan, conjunct)));
        } else if (condition instanceof Logical alternatives) {
            ranges.addAll(around(
                    alternatives.children().stream().map(each -> of(scan, each)).toList()));
        } else if (condition instanceof Call call && call.arguments().size() == 2) {
            add(scan, call, 0, ranges);
            add(scan, call, 1, ranges);
        } else if (condition instanceof Call call
                && call.children().size() == 1
                && call.arguments().getFirst() instanceof Column column) {
            int field = fieldOf(scan, column);
            if (call.kernel() instanceof InSet set) {
                ranges.addAll(around(set.constants().stream()
                        .filter(Objects::nonNull)
                        .map(value -> List.of(new ValueRange(field, value, value)))
                        .toList()));
            } else if (call.name().equals("isnotnull")) {
                ranges.add(new ValueRange(field, null, null));
            }
        }
        return ranges;
    }

    /** Adds the range if the call compares a column, on the given side, with a literal. */
    private static void add(Scan scan, Call call, int side, List<ValueRange> ranges) {
        if (call.arguments().get(side) instanceof Column column
                && call.arguments().get(1 - side) instanceof Literal literal
                && literal.value() != null
                && literal.type().equals(column.type())) {
            boolean equal = call.name().equals("=") || call.name().equals("<=>");
            boolean less = call.name().equals("<") || call.name().equals("<=");
            boolean greater = call.name().equals(">") || call.name().equals(">=");
            if (equal || less || greater) {
                boolean isMax = less == (side == 0);
                ranges.add(new ValueRange(
                        fieldOf(scan, column),
                        equal || !isMax ? literal.value() : null,
                        equal || isMax ? literal.value() : null));
            }
        }
    }

    /** The ranges that hold whichever of the alternatives does. */
    private static List<ValueRange> around(List<List<ValueRange>> alternatives) {
        List<ValueRange> ranges = new ArrayList<>();
        List<ValueRange> first = alternatives.isEmpty() ? List.of() : alternatives.getFirst();
        for (int field : first.stream().map(ValueRange::field).distinct().toList()) {
            Object min = extreme(alternatives, field, ValueRange::min, ScanRanges::compare);
            Object max = extreme(alternatives, field, ValueRange::max, (a, b) -> compare(b, a));
            if (min != null || max != null) {
                ranges.add(new ValueRange(field, min, max));
            }
        }
        return ranges;
    }

    /** The first in {@code order} of the alternatives' bounds, or null if one has none that can be compared. */
    private static @Nullable Object extreme(
            List<List<ValueRange>> alternatives,
            int field,
            Function<ValueRange, @Nullable Object> bound,
            Comparator<Object> order) {
        List<Object> bounds = new ArrayList<>();
        for (List<ValueRange> alternative : alternatives) {
            Object own = null;
            for (ValueRange range : alternative) {
                Object value = range.field() == field ? bound.apply(range) : null;
                own = value instanceof Integer || value instanceof Long || value instanceof String ? value : own;
            }
            if (own == null) {
                return null;
            }
            bounds.add(own);
        }
        return Collections.min(bounds, order);
    }

    private static int compare(Object a, Object b) {
        return a instanceof Number number
                ? Long.compare(number.longValue(), ((Number) b).longValue())
                : Arrays.compareUnsigned(
                        ((String) a).getBytes(StandardCharsets.UTF_8), ((String) b).getBytes(StandardCharsets.UTF_8));
    }

    private static int fieldOf(Scan scan, Column column) {
        return scan.fields().get(scan.columns().indexOf(column));
    }
}
