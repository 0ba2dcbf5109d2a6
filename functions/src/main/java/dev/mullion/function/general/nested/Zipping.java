package dev.mullion.function.general.nested;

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
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lines up the elements of arrays by position, and the values of maps by key. */
public final class Zipping {
    private Zipping() {}

    static List<FunctionDefinition> definitions() {
        return List.of(named("arrays_zip")
                .argumentsFrom(0)
                .doc("Makes a struct of the elements at each position of some arrays. NULLs extend the shorter ones.")
                .example("arrays_zip(array(1, 2), array('a'))")
                .scalar(call -> arrays(CollectionArguments.nullsAsArrays(call, call.count()))));
    }

    /** The arguments as one array of structs, whose fields are named 0, 1 and so on. */
    public static Expression arrays(Invocation call) {
        StructType struct = new StructType(IntStream.range(0, call.count())
                .mapToObj(i -> new Field(
                        String.valueOf(i), CollectionArguments.array(call, i).element(), true))
                .toList());
        ArrayType type = new ArrayType(struct, false);
        return call.count() == 0
                ? new Literal(List.of(), type)
                : Call.of("arrays_zip", type, new ByPosition(struct), call.arguments());
    }

    /** Two maps as one array of structs, each with a key and its value in the first and in the second. */
    public static Expression maps(Invocation call) {
        MapType left = CollectionArguments.map(call, 0);
        MapType right = CollectionArguments.map(call, 1);
        DataType key = MapFunctions.commonKey(List.of(left.key(), right.key()), call)
                .orElseThrow(() -> DATATYPE_MISMATCH
                        .sub("MAP_ZIP_WITH_DIFF_TYPES")
                        .error(
                                "%s needs maps with one type of key, not %s and %s.",
                                call.name(), left.key().sql(), right.key().sql()));
        StructType struct = new StructType(List.of(
                new Field("key", key, false),
                new Field("left", left.value(), true),
                new Field("right", right.value(), true)));
        return Call.of(
                "maps_zip",
                new ArrayType(struct, false),
                new ByKey(struct),
                Casts.explicit(call.argument(0), new MapType(key, left.value(), true), call.context()),
                Casts.explicit(call.argument(1), new MapType(key, right.value(), true), call.context()));
    }

    private record ByPosition(StructType struct) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            boolean[] nulls = Nulls.inAny(arguments);
            List<Spans> inputs = Stream.of(arguments.columns()).map(Spans::of).toList();
            long[] gapBytes = inputs.stream()
                    .mapToLong(arrays -> SizeLimit.gapBytes(arrays.elements()))
                    .toArray();
            SizeLimit limit = new SizeLimit(arguments, failures);
            int[] offsets = new int[size + 1];
            for (int row = 0; row < size; row++) {
                int longest = 0;
                for (Spans arrays : inputs) {
                    longest = Math.max(longest, arrays.length(row));
                }
                longest = nulls != null && nulls[row] ? 0 : longest;
                for (int i = 0; i < gapBytes.length; i++) {
                    limit.add(Math.max(longest - inputs.get(i).length(row), 0), gapBytes[i]);
                }
                offsets[row + 1] = Math.addExact(offsets[row], longest);
            }
            List<Vector> fields = IntStream.range(0, inputs.size())
                    .mapToObj(i -> stretch(inputs.get(i), struct.fields().get(i).type(), offsets))
                    .toList();
            return new ArrayVector(size, new StructVector(offsets[size], fields, null), offsets, nulls);
        }

        private static Vector stretch(Spans arrays, DataType type, int[] offsets) {
            int[] positions = new int[offsets[offsets.length - 1]];
            for (int row = 0; row + 1 < offsets.length; row++) {
                int start = arrays.start(row);
                int length = arrays.length(row);
                for (int i = 0; i < offsets[row + 1] - offsets[row]; i++) {
                    positions[offsets[row] + i] = i < length ? start + i : -1;
                }
            }
            return Vectors.takeOrNull(arrays.elements(), type, positions, positions.length);
        }
    }

    private record ByKey(StructType struct) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int size = arguments.size();
            ArrayVector left = Elements.compact(arguments, 0);
            ArrayVector right = Elements.compact(arguments, 1);
            ArrayVector keys = Flattening.join(new Batch(
                    size,
                    Elements.replace(left, Elements.field(left, 0)),
                    Elements.replace(right, Elements.field(right, 0))));
            int[] numbers =
                    Duplicates.number(keys, keys.elements(), struct.types().getFirst());
            int[] inLeft = Growth.ensure(new int[0], numbers.length, -1);
            int[] inRight = inLeft.clone();
            Picks distinct = new Picks(size, numbers.length);
            int count = 0;
            for (int row = 0; row < size; row++) {
                int start = keys.offsets()[row];
                int border = start + left.offsets()[row + 1] - left.offsets()[row];
                for (int i = start; i < keys.offsets()[row + 1]; i++) {
                    if (numbers[i] == count) {
                        distinct.add(i);
                        count++;
                    }
                    if (i < border) {
                        inLeft[numbers[i]] = left.offsets()[row] + i - start;
                    } else {
                        inRight[numbers[i]] = right.offsets()[row] + i - border;
                    }
                }
                distinct.endRow();
            }
            ArrayVector rows = distinct.build(keys.elements(), keys.nulls());
            List<Vector> fields = List.of(
                    rows.elements(),
                    Vectors.takeOrNull(Elements.field(left, 1), struct.types().get(1), inLeft, count),
                    Vectors.takeOrNull(Elements.field(right, 1), struct.types().get(2), inRight, count));
            return Elements.replace(rows, new StructVector(count, fields, null));
        }
    }
}
