package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.general.nested.Constructors;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Flat;
import dev.mullion.function.kernel.Kernel;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts strings end to end. */
final class Joining {
    private static final ArrayType STRINGS = new ArrayType(STRING, true);

    private Joining() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("concat")
                        .argumentsFrom(0)
                        .doc("Puts strings, binary values or arrays end to end. It gives NULL if one is NULL.")
                        .example("concat('gate ', 12)")
                        .scalar(Joining::concat),
                named("concat_ws")
                        .argumentsFrom(1)
                        .doc(
                                "Joins strings and arrays of strings with the first argument between them, and skips NULLs.")
                        .example("concat_ws('-', 'a', NULL, 'b')")
                        .scalar(Joining::concatWithSeparator),
                named("array_join")
                        .arguments(2, 3)
                        .doc(
                                "Joins the elements of an array with a separator. A NULL is skipped, or written as the third argument.")
                        .example("array_join(array('a', NULL, 'b'), '-', '?')")
                        .scalar(Joining::arrayJoin));
    }

    private static Expression concat(Invocation call) {
        if (call.count() == 0) {
            return Literal.of("");
        }
        if (call.arguments().stream().allMatch(argument -> argument.type() instanceof ArrayType)) {
            return Constructors.concatArrays(call);
        }
        DataType type = call.arguments().stream().allMatch(argument -> argument.type() == BINARY) ? BINARY : STRING;
        return Call.of(
                "concat",
                type,
                new Concat(),
                IntStream.range(0, call.count())
                        .mapToObj(i -> call.argument(i, type))
                        .toList());
    }

    private static Expression concatWithSeparator(Invocation call) {
        List<Expression> arguments = IntStream.range(0, call.count())
                .mapToObj(i -> call.argument(i, i > 0 && call.type(i) instanceof ArrayType ? STRINGS : STRING))
                .toList();
        Call joined = Call.of(call.name(), STRING, new ConcatWithSeparator(), arguments);
        return arguments.getFirst().nullable() ? joined : joined.neverNull();
    }

    private static Expression arrayJoin(Invocation call) {
        return Call.of(
                call.name(),
                STRING,
                new ArrayJoin(),
                IntStream.range(0, call.count())
                        .mapToObj(i -> i == 0 ? call.argument(0, STRINGS) : call.exactly(i, STRING))
                        .toList());
    }

    private record Concat() implements Kernel {
        @Override
        public boolean isAssociative() {
            return true;
        }

        @Override
        public Vector apply(Batch arguments, Failures failures) {
            FlatVector[] parts = Flat.columns(arguments);
            boolean[] nulls = Nulls.inAny(arguments);
            BytesBuilder out = BatchLimit.text(arguments.size());
            for (int row = 0; row < arguments.size(); row++) {
                for (int i = 0; i < parts.length && (nulls == null || !nulls[row]); i++) {
                    out.append(((BytesVector) parts[i]).get(row));
                }
                out.endRow();
            }
            return out.build(nulls);
        }
    }

    private record ConcatWithSeparator() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            FlatVector[] parts = Flat.columns(arguments);
            Joiner joiner = new Joiner((BytesVector) parts[0], null);
            for (int row = 0; row < arguments.size(); row++) {
                for (int i = 1; i < parts.length; i++) {
                    joiner.add(parts[i], row);
                }
                joiner.endRow();
            }
            return joiner.out.build(parts[0].nulls());
        }
    }

    private record ArrayJoin() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            FlatVector[] columns = Flat.columns(arguments);
            Joiner joiner = new Joiner((BytesVector) columns[1], columns.length == 3 ? (BytesVector) columns[2] : null);
            for (int row = 0; row < arguments.size(); row++) {
                joiner.add(columns[0], row);
                joiner.endRow();
            }
            return joiner.out.build(Nulls.inAny(arguments));
        }
    }

    /** Writes rows of strings with each row's separator between them. */
    private static final class Joiner {
        final BytesBuilder out;
        private final BytesVector separators;
        private final @Nullable BytesVector nullTexts;
        private boolean started;

        Joiner(BytesVector separators, @Nullable BytesVector nullTexts) {
            this.separators = separators;
            this.nullTexts = nullTexts;
            out = BatchLimit.text(separators.size());
        }

        /** Adds a string, or all the strings of an array. */
        void add(FlatVector values, int index) {
            if (values.isNull(index)) {
                if (nullTexts != null) {
                    write(nullTexts.get(out.size()));
                }
            } else if (values instanceof ArrayVector arrays) {
                for (int i = arrays.offsets()[index]; i < arrays.offsets()[index + 1]; i++) {
                    add(arrays.elements(), i);
                }
            } else {
                write(((BytesVector) values).get(index));
            }
        }

        void endRow() {
            out.endRow();
            started = false;
        }

        private void write(Bytes text) {
            if (started) {
                out.append(separators.get(out.size()));
            }
            out.append(text);
            started = true;
        }
    }
}
