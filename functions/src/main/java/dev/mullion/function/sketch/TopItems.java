package dev.mullion.function.sketch;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.AggregateCall;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;

/** The {@code count} most frequent values, null among them, from a tally of at most {@code tracked}. */
record TopItems(DataType type, int count, int tracked) implements Tallying {
    static final int DEFAULT_COUNT = 5;
    static final int DEFAULT_TRACKED = 10_000;
    static final int MAX_TRACKED = 1_000_000;

    private static final Set<DataType> OTHER_TYPES = Set.of(
            ScalarType.BOOLEAN, ScalarType.STRING, ScalarType.DATE, ScalarType.TIMESTAMP, ScalarType.TIMESTAMP_NTZ);

    TopItems {
        if (tracked > 0 && tracked < count) {
            throw new Condition("APPROX_TOP_K_MAX_ITEMS_TRACKED_LESS_THAN_K", "22023")
                    .error("The %d most frequent values cannot be found while only %d are tracked.", count, tracked);
        }
    }

    static FunctionDefinition definition() {
        return FunctionDefinition.named("approx_top_k")
                .arguments(1, 3)
                .naming(Naming.withDefaults(1, String.valueOf(DEFAULT_COUNT), String.valueOf(DEFAULT_TRACKED)))
                .doc("The most frequent values with their counts: 5, or as many as a second argument says. "
                        + "It is exact up to 10000 distinct values, or as many as a third argument says.")
                .example("SELECT approx_top_k(v, 2) FROM VALUES ('a'), ('b'), ('b'), ('c'), ('b'), ('a') AS t(v)")
                .aggregate(TopItems::bind);
    }

    private static AggregateCall bind(Invocation call) {
        TopItems items = new TopItems(itemType(call), count(call), tracked(call, 2));
        return Sketched.call(call, items, call.argument(0), Tallying.itemsOf(items.type), false);
    }

    static boolean takes(DataType type) {
        return type.isNumeric() || OTHER_TYPES.contains(type);
    }

    static DataType itemType(Invocation call) {
        if (!takes(call.type(0))) {
            throw call.mismatch(0, "a number, a boolean, a string, a date or a timestamp");
        }
        return call.type(0);
    }

    static int count(Invocation call) {
        return positive(call, 1, DEFAULT_COUNT);
    }

    static int tracked(Invocation call, int index) {
        int tracked = positive(call, index, DEFAULT_TRACKED);
        if (tracked > MAX_TRACKED) {
            throw new Condition("APPROX_TOP_K_MAX_ITEMS_TRACKED_EXCEEDS_LIMIT", "22023")
                    .error("%s tracks at most %d values, not %d.", call.name(), MAX_TRACKED, tracked);
        }
        return tracked;
    }

    private static int positive(Invocation call, int index, int orElse) {
        if (index >= call.count()) {
            return orElse;
        }
        if (!(call.constant(index, ScalarType.INT) instanceof Integer value)) {
            throw new Condition("APPROX_TOP_K_NULL_ARG", "22004")
                    .error("Argument %d of %s must not be null.", index + 1, call.name());
        }
        if (value <= 0) {
            throw new Condition("APPROX_TOP_K_NON_POSITIVE_ARG", "22023")
                    .error("Argument %d of %s must be above zero.", index + 1, call.name());
        }
        return value;
    }

    @Override
    public String options() {
        return tracked + " items";
    }

    /** Twice the room, because a full tally drops half of its values. */
    @Override
    public Tally create() {
        return new Tally(2 * tracked);
    }

    @Override
    public Object result(Tally tally) {
        return tally.items().stream()
                .sorted(Comparator.comparingLong(tally::estimate).reversed())
                .limit(count)
                .map(item -> Arrays.asList(item.value, tally.estimate(item)))
                .toList();
    }

    @Override
    public boolean skipsNulls() {
        return false;
    }
}
