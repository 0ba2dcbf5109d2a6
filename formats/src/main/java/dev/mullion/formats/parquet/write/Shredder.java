package dev.mullion.formats.parquet.write;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.variant.Variants;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes nested vectors apart into the levels and values of the file's columns, in the order of {@link FileLayout}. */
final class Shredder {
    private final Iterator<ChunkWriter> chunks;

    private Shredder(List<ChunkWriter> chunks) {
        this.chunks = chunks.iterator();
    }

    static void write(StructType schema, Batch rows, List<ChunkWriter> chunks) throws IOException {
        Shredder shredder = new Shredder(chunks);
        for (int column = 0; column < rows.width(); column++) {
            shredder.optional(schema.fields().get(column).type(), rows.column(column), Levels.ofRows(rows.size()));
        }
    }

    private void optional(DataType type, Vector values, Levels levels) throws IOException {
        boolean[] nulls = nullsOf(values);
        required(type, nulls == null ? values : without(nulls, values), levels.insideOptional(nulls));
    }

    private void required(DataType type, Vector values, Levels levels) throws IOException {
        switch (type) {
            case StructType struct -> {
                List<FlatVector> fields = ((StructVector) values.flatten()).fields();
                for (int field = 0; field < fields.size(); field++) {
                    optional(
                            struct.fields().get(field).type(), fields.get(field).slice(0, values.size()), levels);
                }
            }
            case ArrayType array -> {
                ArrayVector arrays = (ArrayVector) values.flatten();
                optional(array.element(), used(arrays.elements(), arrays), levels.insideArrays(arrays));
            }
            case MapType map -> {
                ArrayVector maps = (ArrayVector) values.flatten();
                List<FlatVector> entries = ((StructVector) maps.elements()).fields();
                Levels inside = levels.insideArrays(maps);
                required(map.key(), used(entries.get(0), maps), inside);
                optional(map.value(), used(entries.get(1), maps), inside);
            }
            case ScalarType scalar
            when scalar == ScalarType.VARIANT -> {
                for (FlatVector part :
                        Variants.split((BytesVector) values.flatten()).fields()) {
                    chunks.next().write(levels, part);
                }
            }
            default -> chunks.next().write(levels, values);
        }
    }

    private static Vector used(FlatVector elements, ArrayVector arrays) {
        int first = arrays.offsets()[0];
        return elements.slice(first, arrays.offsets()[arrays.size()] - first);
    }

    private static boolean @Nullable [] nullsOf(Vector values) {
        boolean[] nulls = Nulls.of(values);
        return nulls == null ? null : Nulls.ifAny(nulls, values.size());
    }

    private static Vector without(boolean[] nulls, Vector values) {
        int[] rows = new int[values.size()];
        int count = Rows.whereNotNull(nulls, rows);
        return (values instanceof FlatVector flat ? flat.withNulls(null) : values).take(rows, 0, count);
    }
}
