package dev.mullion.function.sketch;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.definition.WithinGroup;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The most frequent value. Of several it is the least, or with {@code descending} the greatest. */
record Mode(DataType type, boolean descending) implements Tallying {
    static FunctionDefinition definition() {
        return FunctionDefinition.named("mode")
                .arguments(0, 2)
                .naming((name, arguments) -> arguments.size() == 2
                                && arguments.getLast().equals("true")
                        ? "mode()" + WithinGroup.name(arguments.getFirst() + " DESC")
                        : Naming.CALL.of(name, arguments.stream().limit(1).toList()))
                .doc("The most frequent value that is not null, and of several the least. "
                        + "As mode() WITHIN GROUP (ORDER BY value DESC), it is the greatest of them.")
                .example("SELECT mode(v) FROM VALUES (7), (4), (NULL), (7), (1) AS t(v)")
                .aggregate(new Binding());
    }

    @Override
    public Tally create() {
        return new Tally(Integer.MAX_VALUE);
    }

    @Override
    public @Nullable Object result(Tally tally) {
        Comparator<Tally.Item> rising = Comparator.comparing(item -> item.key);
        return tally.items().stream()
                .max(Comparator.<Tally.Item>comparingLong(item -> item.count)
                        .thenComparing(descending ? rising : rising.reversed()))
                .map(item -> item.value)
                .orElse(null);
    }

    private static final class Binding implements Binder.OfOrdered {
        @Override
        public AggregateCall bind(Invocation call, WithinGroup order) {
            if (order.distinct()) {
                throw WithinGroup.INVALID.sub("DISTINCT_UNSUPPORTED").error("mode takes no DISTINCT.");
            }
            if (call.count() == 0) {
                return of(call, order.onlyKey(call.name()), order.descending());
            }
            if (!order.keys().isEmpty()) {
                throw WithinGroup.INVALID
                        .sub("WRONG_NUM_ORDERINGS")
                        .error("mode takes its values from its argument or from WITHIN GROUP, not from both.");
            }
            if (call.count() == 2) {
                checkFlag(call);
            }
            return of(call, call.argument(0), false);
        }

        /** Spark's name shows the opposite direction. */
        @Override
        public String name(String call, List<String> keys, WithinGroup order) {
            return call + WithinGroup.name(keys.getFirst() + (order.descending() ? "" : " DESC"));
        }

        /** The flag asks for the least of equally frequent values, which is what mode always gives. */
        private static void checkFlag(Invocation call) {
            if (!call.argument(1).columns().isEmpty()) {
                throw Condition.NON_FOLDABLE_ARGUMENT.error("Argument 2 of mode must be a constant.");
            }
            if (call.type(1) != ScalarType.BOOLEAN && call.type(1) != ScalarType.NULL) {
                throw Condition.UNEXPECTED_INPUT_TYPE.error("Argument 2 of mode must be BOOLEAN.");
            }
            if (call.constant(1, ScalarType.BOOLEAN) == null) {
                throw Invocation.DATATYPE_MISMATCH.sub("UNEXPECTED_NULL").error("Argument 2 of mode must not be null.");
            }
        }

        private static AggregateCall of(Invocation call, Expression value, boolean descending) {
            return Sketched.call(call, new Mode(value.type(), descending), value, value.type(), true);
        }
    }
}
