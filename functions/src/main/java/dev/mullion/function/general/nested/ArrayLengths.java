package dev.mullion.function.general.nested;

import static dev.mullion.columns.error.Condition.INVALID_PARAMETER_VALUE;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.util.List;

/** Measures arrays, and makes shorter and longer ones. */
final class ArrayLengths {
    private ArrayLengths() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("size", "cardinality")
                        .doc("Counts the elements of an array or a map. With ANSI mode off, size(NULL) is -1.")
                        .example("size(array(10, 20))")
                        .scalar(call -> size(CollectionArguments.nullsAsArrays(call, 1))),
                named("array_size")
                        .doc("Counts the elements of an array. It gives NULL for NULL in either ANSI mode.")
                        .example("array_size(array(10, 20))")
                        .scalar(call -> arraySize(CollectionArguments.nullsAsArrays(call, 1))),
                named("array_compact")
                        .doc("Leaves out the elements that are NULL.")
                        .example("array_compact(array(10, NULL, 20))")
                        .scalar(call -> compact(CollectionArguments.nullsAsArrays(call, 1))),
                named("slice")
                        .arguments(3)
                        .doc("Gives at most so many elements from a position on, where 1 is the first and -1 the last.")
                        .example("slice(array(10, 20, 30, 40), 2, 2)")
                        .scalar(call -> slice(CollectionArguments.nullsAsArrays(call, 1))),
                named("array_insert")
                        .arguments(3)
                        .doc(
                                "Adds a value so that it has a position, where 1 is the first and -1 the last. NULLs fill any gap.")
                        .example("array_insert(array(10, 20), 2, 15)")
                        .scalar(call -> insert(CollectionArguments.withElement(call, 2))),
                named("array_repeat")
                        .arguments(2)
                        .doc("Makes an array that holds one value so many times.")
                        .example("array_repeat('a', 3)")
                        .scalar(ArrayLengths::repeat));
    }

    private static Expression size(Invocation call) {
        if (call.type(0).layout() != Layout.ARRAY) {
            throw call.mismatch(0, "an array or a map");
        }
        Expression size = Call.of("size", INT, new Size(), call.argument(0));
        return call.context().ansi() ? size : new Coalesce(List.of(size, Literal.of(-1)));
    }

    private static Expression arraySize(Invocation call) {
        return Call.of("size", INT, new Size(), call.argument(0, CollectionArguments.array(call, 0)));
    }

    private static Expression compact(Invocation call) {
        ArrayType type = new ArrayType(CollectionArguments.array(call, 0).element(), false);
        return Call.of(call.name(), type, new WithoutNulls(), call.arguments());
    }

    private static Expression slice(Invocation call) {
        ArrayType type = CollectionArguments.array(call, 0);
        return Call.of(call.name(), type, new Slice(), call.argument(0), call.argument(1, INT), call.argument(2, INT));
    }

    private static Expression insert(Invocation call) {
        List<Expression> arguments = List.of(call.argument(0), CollectionArguments.position(call, 1), call.argument(2));
        boolean nullable = call.argument(0).nullable() || call.argument(1).nullable();
        return new Call(
                call.name(),
                new Insert(call.type(2)),
                arguments,
                new ArrayType(call.type(2), true),
                nullable,
                OnFailure.RAISE);
    }

    private static Expression repeat(Invocation call) {
        Expression times = call.exactly(1, INT);
        ArrayType type = new ArrayType(call.type(0), call.argument(0).nullable());
        return new Call(
                call.name(), new Repeat(), List.of(call.argument(0), times), type, times.nullable(), OnFailure.RAISE);
    }

    private record Size() implements Spans.Reader {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            Spans arrays = Spans.of(arguments.column(0));
            int[] sizes = new int[arguments.size()];
            for (int row = 0; row < sizes.length; row++) {
                sizes[row] = arrays.length(row);
            }
            return new IntVector(sizes.length, sizes, Nulls.inAny(arguments));
        }
    }

    private record WithoutNulls() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = Elements.compact(arguments, 0);
            boolean[] nulls = arrays.elements().nulls();
            return nulls == null ? arrays : Picks.where(arrays, i -> !nulls[i]);
        }
    }

    private record Slice() implements Spans.Reader {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            Spans arrays = Spans.of(arguments.column(0));
            int[] positions = ((IntVector) arguments.column(1).flatten()).values();
            int[] counts = ((IntVector) arguments.column(2).flatten()).values();
            boolean[] nulls = Nulls.inAny(arguments);
            SizeLimit limit = new SizeLimit(arguments, failures);
            long elementBytes = SizeLimit.averageBytes(arrays.elements());
            Picks picks = new Picks(arguments.size(), arguments.size());
            for (int row = 0; row < arguments.size(); row++) {
                if (nulls == null || !nulls[row]) {
                    limit.add(Math.clamp(counts[row], 0, arrays.length(row)), elementBytes);
                    pick(arrays.start(row), arrays.length(row), positions[row], counts[row], picks);
                }
                picks.endRow();
            }
            return picks.build(arrays.elements(), nulls);
        }

        private static void pick(int start, int length, int position, int count, Picks picks) {
            if (position == 0) {
                throw INVALID_PARAMETER_VALUE
                        .sub("START")
                        .error("A slice cannot start at 0. The first element is 1 and the last is -1.");
            }
            if (count < 0) {
                throw INVALID_PARAMETER_VALUE.sub("LENGTH").error("The length of a slice is %d, below zero.", count);
            }
            int skipped = position > 0 ? position - 1 : length + position;
            if (skipped >= 0 && skipped < length) {
                picks.addRange(start + skipped, start + skipped + Math.min(count, length - skipped));
            }
        }
    }

    private record Insert(DataType element) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = Elements.compact(arguments, 0);
            int[] offsets = arrays.offsets();
            int[] positions = ((IntVector) arguments.column(1).flatten()).values();
            boolean[] nulls = Nulls.inAny(arguments.selectRange(0, 2));
            int values = arrays.elements().size();
            FlatVector stored = Vectors.concat(List.of(arrays.elements(), arguments.column(2)))
                    .flatten();
            long gapBytes = SizeLimit.gapBytes(stored);
            SizeLimit limit = new SizeLimit(arguments, failures);
            Picks picks = new Picks(arrays.size(), values + arrays.size());
            for (int row = 0; row < arrays.size(); row++) {
                if (nulls == null || !nulls[row]) {
                    limit.add(
                            Math.max(Math.abs((long) positions[row]) - (offsets[row + 1] - offsets[row]), 0), gapBytes);
                    pick(offsets[row], offsets[row + 1], positions[row], values + row, picks);
                }
                picks.endRow();
            }
            return picks.build(stored, element, nulls);
        }

        @Override
        public boolean expands() {
            return true;
        }

        private static void pick(int start, int end, int position, int value, Picks picks) {
            if (position == 0) {
                throw Subscripts.positionZero();
            }
            int length = end - start;
            int before = position > 0 ? position - 1 : length + position + 1;
            int cut = start + Math.clamp(before, 0, length);
            picks.addRange(start, cut);
            picks.addRepeated(-1, Math.max(before - length, 0));
            picks.add(value);
            picks.addRepeated(-1, Math.max(-before, 0));
            picks.addRange(cut, end);
        }
    }

    private record Repeat() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            IntVector times = (IntVector) arguments.column(1).flatten();
            FlatVector values = arguments.column(0).flatten();
            long usualBytes = SizeLimit.averageBytes(values);
            SizeLimit limit = new SizeLimit(arguments, failures);
            int[] offsets = new int[times.size() + 1];
            for (int row = 0; row < times.size(); row++) {
                int length = times.isNull(row) ? 0 : Math.max(times.values()[row], 0);
                offsets[row + 1] = limit.addCopies(length, values, row, usualBytes);
            }
            int[] owners = Elements.owners(offsets, times.size());
            return new ArrayVector(times.size(), values.take(owners, owners.length), offsets, times.nulls());
        }

        @Override
        public boolean expands() {
            return true;
        }
    }
}
