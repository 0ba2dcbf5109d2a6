package dev.mullion.function.general.nested;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.List;
import java.util.stream.IntStream;

/** Sorts the entries of every map in a value by key, so that maps with the same entries fall in one group. */
public record SortedMaps(DataType type) implements Kernel {
    public static Expression of(Expression value) {
        return value.type().holdsMap() ? Call.of("map_sort", value.type(), new SortedMaps(value.type()), value) : value;
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        return sort(arguments.column(0).flatten(), type);
    }

    private static FlatVector sort(FlatVector values, DataType type) {
        return switch (type) {
            case MapType map -> {
                ArrayVector maps = Elements.compact((ArrayVector) sort(values, new ArrayType(map.entry(), false)));
                yield ArrayOrder.sortBy(maps, Elements.field(maps, 0), SortOrder.ASCENDING);
            }
            case ArrayType array ->
                Elements.replace((ArrayVector) values, sort(((ArrayVector) values).elements(), array.element()));
            case StructType struct -> {
                List<FlatVector> fields = IntStream.range(0, struct.fields().size())
                        .mapToObj(i -> sort(
                                ((StructVector) values).field(i),
                                struct.fields().get(i).type()))
                        .toList();
                yield new StructVector(values.size(), fields, values.nulls());
            }
            default -> values;
        };
    }
}
