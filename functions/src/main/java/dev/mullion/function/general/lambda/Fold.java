package dev.mullion.function.general.lambda;

import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Lambda;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.evaluate.Closure;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.evaluate.HigherOrder;
import dev.mullion.function.evaluate.Traversal;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.nested.CollectionArguments;
import dev.mullion.function.kernel.Elements;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reduces arrays to one value each. The lambda is evaluated once for each position, over all the rows that have it. */
record Fold(DataType result) implements Traversal {
    static List<FunctionDefinition> definitions() {
        return List.of(named("aggregate", "reduce")
                .arguments(3, 4)
                .doc(
                        "Merges each element of an array into a state, from a start value on. A second lambda may turn the last state into the result.")
                .example("aggregate(array(10, 20), 0, (total, x) -> total + x)")
                .naming(Naming.withDefaults(3, Lambda.name(Lambda.PARAMETER, 1)))
                .higherOrder(2, Fold::bind));
    }

    private static Expression bind(Invocation call, List<Lambda> lambdas) {
        Field element = Visit.element(CollectionArguments.array(call, 0));
        Field state = new Field("state", allowingNulls(call.type(1)), true);
        Formula merge = Visit.bind(lambdas.getFirst(), List.of(state, element));
        DataType merged = merge.body().type();
        if (merged != NULL && !Coercion.sameShape(merged, state.type())) {
            throw DATATYPE_MISMATCH
                    .sub("UNEXPECTED_INPUT_TYPE")
                    .error(
                            "The lambda of %s gives %s, but the start value is %s.",
                            call.name(), merged.sql(), call.type(1).sql())
                    .hint("Cast one of them, so that they have one type.");
        }
        merge = new Formula(merge.parameters(), Casts.explicit(merge.body(), state.type(), call.context()));
        Column last = Column.fresh(state.name(), state.type(), true);
        Formula finish =
                lambdas.size() == 2 ? Visit.bind(lambdas.getLast(), List.of(state)) : new Formula(List.of(last), last);
        DataType type = finish.body().type();
        boolean nullable = call.argument(0).nullable() || finish.body().nullable();
        return HigherOrder.call(call.name(), type, nullable, new Fold(type), call.arguments(), List.of(merge, finish));
    }

    private static DataType allowingNulls(DataType type) {
        return switch (type) {
            case ArrayType array -> new ArrayType(allowingNulls(array.element()), true);
            case MapType map -> new MapType(allowingNulls(map.key()), allowingNulls(map.value()), true);
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), allowingNulls(field.type()), true))
                        .toList());
            default -> type;
        };
    }

    @Override
    public Vector apply(Batch operands, List<Closure> functions) {
        ArrayVector arrays = Elements.compact(operands, 0);
        States states = new States(operands.column(1));
        Cursor cursor = new Cursor(arrays);
        while (cursor.advance(row -> true)) {
            states.keepOnly(cursor.rows(), cursor.count());
            states.open = functions.getFirst().apply(cursor.rows(), cursor.count(), states.open, cursor.elements());
        }
        states.keepOnly(cursor.rows(), 0);

        int[] present = IntStream.range(0, arrays.size())
                .filter(row -> !arrays.isNull(row))
                .toArray();
        Vector results = functions.getLast().apply(present, present.length, states.ended(present));
        if (present.length == arrays.size()) {
            return results;
        }
        int[] positions = Growth.ensure(new int[0], arrays.size(), -1);
        for (int i = 0; i < present.length; i++) {
            positions[present[i]] = i;
        }
        return Vectors.takeOrNull(results, result, positions, positions.length);
    }

    /** The states of the rows that are still walked, and those of the rows that have ended. */
    private static final class States {
        private final List<Vector> ended = new ArrayList<>();

        /** For each ended row, where its state is in the ended ones put end to end. */
        private final int[] positions;

        private int endedCount;
        private int[] openRows;
        private Vector open;

        States(Vector start) {
            open = start;
            openRows = Rows.range(0, start.size());
            positions = new int[start.size()];
        }

        /** Ends the open rows that are not among the first {@code count} of {@code rows}. */
        void keepOnly(int[] rows, int count) {
            if (count == openRows.length) {
                return;
            }
            int[] staying = new int[count];
            int[] leaving = new int[openRows.length - count];
            int stayed = 0;
            for (int i = 0; i < openRows.length; i++) {
                if (stayed < count && rows[stayed] == openRows[i]) {
                    staying[stayed++] = i;
                } else {
                    leaving[i - stayed] = i;
                    positions[openRows[i]] = endedCount++;
                }
            }
            ended.add(open.take(leaving, leaving.length));
            open = open.take(staying, count);
            openRows = Arrays.copyOf(rows, count);
        }

        Vector ended(int[] rows) {
            return Vectors.concat(ended).take(Rows.pick(positions, rows, 0, rows.length), rows.length);
        }
    }
}
