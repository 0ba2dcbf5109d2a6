package dev.mullion.formats.variant;

import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Gathers the elements of arrays and the fields of objects in vectors, for a row after another. */
public final class VariantParts {
    /** A part takes hundreds of bytes until it is converted, so only so many wait. */
    private static final int CHUNK = 4096;

    private final Function<List<@Nullable Variant>, Vector> conversion;
    private final LongConsumer limit;
    private final List<@Nullable Variant> waiting = new ArrayList<>();
    private final List<@Nullable String> waitingKeys = new ArrayList<>();
    private final List<Vector> values = new ArrayList<>();
    private final List<Vector> keys = new ArrayList<>();
    private final int[] offsets;
    private int rows;
    private int parts;
    private long bytes;

    /** @param limit learns how many bytes the converted parts take, and may refuse by throwing */
    public VariantParts(int size, Function<List<@Nullable Variant>, Vector> conversion, LongConsumer limit) {
        this.conversion = conversion;
        this.limit = limit;
        offsets = new int[size + 1];
    }

    /** A value that is no array and no object has no parts. */
    public void addRow(@Nullable Variant value) {
        if (value != null && value.getType() == Variant.Type.ARRAY) {
            for (int i = 0, count = value.numArrayElements(); i < count; i++) {
                add(null, value.getElementAtIndex(i));
            }
        } else if (value != null && value.getType() == Variant.Type.OBJECT) {
            for (int i = 0, count = value.numObjectElements(); i < count; i++) {
                Variant.ObjectField field = value.getFieldAtIndex(i);
                add(field.key, field.value);
            }
        }
        offsets[++rows] = parts;
    }

    /** The converted parts, once all rows are added. */
    public Vector values() {
        return joined(values);
    }

    /** The key of each part, which is NULL in an array. */
    public Vector keys() {
        return joined(keys);
    }

    /** Where each row's parts start. */
    public int[] offsets() {
        return offsets;
    }

    private void add(@Nullable String key, Variant value) {
        waitingKeys.add(key);
        waiting.add(value);
        if (++parts % CHUNK == 0) {
            convertWaiting();
        }
    }

    private Vector joined(List<Vector> chunks) {
        if (!waiting.isEmpty() || chunks.isEmpty()) {
            convertWaiting();
        }
        return Vectors.concat(chunks);
    }

    private void convertWaiting() {
        values.add(conversion.apply(waiting));
        keys.add(Values.toVector(ScalarType.STRING, waitingKeys));
        waiting.clear();
        waitingKeys.clear();
        bytes += BatchSizes.flat(values.getLast()) + BatchSizes.flat(keys.getLast());
        limit.accept(bytes);
    }
}
