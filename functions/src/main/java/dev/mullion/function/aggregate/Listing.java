package dev.mullion.function.aggregate;

import dev.mullion.columns.key.RowSort;
import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.definition.WithinGroup;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.BatchLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Strings or binary values joined into one. The arguments after the first are the keys that order them.
 *
 * @param delimiter a string, a binary value or null
 */
record Listing(Literal delimiter, List<SortOrder> orders) implements Summary {
    static FunctionDefinition definition() {
        return FunctionDefinition.named("listagg", "string_agg")
                .arguments(1, 2)
                .naming(Naming.withDefaults(1, "NULL"))
                .doc("Joins the strings that are not null, with an optional delimiter between them. "
                        + "They keep the order of their rows unless WITHIN GROUP gives one.")
                .example("SELECT listagg(s, ', ') WITHIN GROUP (ORDER BY s) FROM VALUES ('b'), (NULL), ('a') AS t(s)")
                .aggregate(new Binding());
    }

    @Override
    public Vector of(RowLists lists) {
        Batch rows = lists.rows();
        int[] order = Rows.range(0, rows.size());
        RowSort sort = orders.isEmpty() ? null : new RowSort(rows.selectRange(1, rows.width()), orders, order);
        BytesVector values = (BytesVector) rows.column(0).flatten();
        Bytes between = ((BytesVector)
                        Values.constant(delimiter.type(), delimiter.value(), 1).value())
                .get(0);
        BatchLimit.checkJoined((long) between.length() * (rows.size() - lists.groups()), lists.groups());
        BytesBuilder joined = new BytesBuilder(lists.groups());
        boolean[] empty = new boolean[lists.groups()];
        for (int group = 0; group < empty.length; group++) {
            int from = lists.offsets()[group];
            int to = lists.offsets()[group + 1];
            BatchLimit.check((long) between.length() * (to - from - 1), 1);
            if (sort != null) {
                sort.sort(from, to);
            }
            empty[group] = true;
            for (int i = from; i < to; i++) {
                if (!values.isNull(order[i])) {
                    if (!empty[group]) {
                        joined.append(between);
                    }
                    joined.append(values.get(order[i]));
                    empty[group] = false;
                }
            }
            joined.endRow();
        }
        return joined.build(Nulls.ifAny(empty, empty.length));
    }

    /** A null key still has a place in the order. */
    @Override
    public boolean skipsNulls() {
        return orders.isEmpty();
    }

    @Override
    public boolean isOrderSensitive() {
        return true;
    }

    private static final class Binding implements Binder.OfOrdered {
        @Override
        public AggregateCall bind(Invocation call, WithinGroup order) {
            boolean binary = call.type(0) == ScalarType.BINARY;
            DataType type = binary ? ScalarType.BINARY : ScalarType.STRING;
            if (call.count() == 2 && call.type(1) != ScalarType.NULL && (call.type(1) == ScalarType.BINARY) != binary) {
                throw call.mismatch(1, type.sql());
            }
            List<Expression> arguments = new ArrayList<>(List.of(call.argument(0, type)));
            if (order.distinct() && !order.keys().isEmpty() && !order.keys().equals(arguments)) {
                throw WithinGroup.INVALID
                        .sub("MISMATCH_WITH_DISTINCT_INPUT")
                        .error("With DISTINCT, %s can be ordered only by the strings that it joins.", call.name());
            }
            arguments.addAll(order.keys());
            Listing listing =
                    new Listing(new Literal(call.count() == 2 ? call.constant(1, type) : null, type), order.orders());
            List<DataType> types = arguments.stream().map(Expression::type).toList();
            return new AggregateCall(
                    call.name(), new Holistic(types, false, listing), List.copyOf(arguments), type, true);
        }

        @Override
        public String name(String call, List<String> keys, WithinGroup order) {
            List<String> written = IntStream.range(0, keys.size())
                    .mapToObj(
                            key -> keys.get(key) + " " + order.orders().get(key).sql())
                    .toList();
            return "listagg" + call.substring(call.indexOf('(')) + WithinGroup.name(String.join(", ", written));
        }
    }
}
