package dev.mullion.function.aggregate;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.kernel.Accumulator;
import dev.mullion.function.kernel.Aggregator;
import java.util.List;

/** The bitwise AND, OR or XOR of integers. */
record Bits(Operation operation, Layout layout) implements Aggregator {
    enum Operation {
        AND,
        OR,
        XOR;

        long neutral() {
            return this == AND ? -1 : 0;
        }

        long apply(long a, long b) {
            return this == AND ? a & b : this == OR ? a | b : a ^ b;
        }
    }

    static List<FunctionDefinition> definitions() {
        return List.of(
                define("bit_and", Operation.AND, "in all"),
                define("bit_or", Operation.OR, "in any"),
                define("bit_xor", Operation.XOR, "in an odd number"));
    }

    private static FunctionDefinition define(String name, Operation operation, String where) {
        return FunctionDefinition.named(name)
                .doc("The bits that are set " + where + " of the integers that are not null.")
                .example("SELECT " + name + "(v) FROM VALUES (6), (NULL), (3) AS t(v)")
                .aggregate(call -> {
                    DataType type = call.type(0) == ScalarType.NULL ? ScalarType.INT : call.type(0);
                    if (!type.isIntegral()) {
                        throw call.mismatch(0, "a whole number");
                    }
                    return new AggregateCall(
                            name, new Bits(operation, type.layout()), List.of(call.argument(0, type)), type, true);
                });
    }

    @Override
    public Accumulator create() {
        return new State(this, new long[0], new Presence());
    }

    @Override
    public Accumulator read(Batch state) {
        FlatVector column = state.column(0).flatten();
        return new State(this, Words.of(column, operation.neutral()), Presence.read(column));
    }

    @Override
    public int stateWidth() {
        return 1;
    }

    private static final class State implements Accumulator {
        private final Operation operation;
        private final Layout layout;
        private final Presence presence;
        private long[] words;

        State(Bits bits, long[] words, Presence presence) {
            operation = bits.operation;
            layout = bits.layout;
            this.words = words;
            this.presence = presence;
        }

        @Override
        public void ensureGroups(int groups) {
            words = Growth.ensure(words, groups, operation.neutral());
            presence.ensureGroups(groups);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            FlatVector column = arguments.column(0).flatten();
            long[] values = Words.of(column, operation.neutral());
            for (int row = 0; row < arguments.size(); row++) {
                words[groups[row]] = operation.apply(words[groups[row]], values[row]);
            }
            presence.add(groups, column.nulls(), arguments.size());
        }

        @Override
        public void merge(int[] into, Accumulator source, int[] from, int count) {
            State other = (State) source;
            for (int i = 0; i < count; i++) {
                words[into[i]] = operation.apply(words[into[i]], other.words[from[i]]);
            }
            presence.merge(into, other.presence, from, count);
        }

        @Override
        public Batch write(int groups) {
            return new Batch(groups, result(groups));
        }

        @Override
        public Vector result(int groups) {
            return Words.toVector(layout, words, groups, presence.nulls(groups));
        }
    }
}
