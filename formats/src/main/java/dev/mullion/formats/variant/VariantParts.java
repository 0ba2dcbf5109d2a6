package dev.mullion.formats.variant;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Lists the elements of arrays and the fields of objects, for a row after another. */
public final class VariantParts {
    private final List<@Nullable Variant> values = new ArrayList<>();
    private final List<@Nullable String> keys = new ArrayList<>();
    private final int[] offsets;
    private int rows;

    public VariantParts(int size) {
        offsets = new int[size + 1];
    }

    /** A value that is no array and no object has no parts. */
    public void addRow(@Nullable Variant value) {
        if (value != null && value.getType() == Variant.Type.ARRAY) {
            for (int i = 0, count = value.numArrayElements(); i < count; i++) {
                keys.add(null);
                values.add(value.getElementAtIndex(i));
            }
        } else if (value != null && value.getType() == Variant.Type.OBJECT) {
            for (int i = 0, count = value.numObjectElements(); i < count; i++) {
                Variant.ObjectField field = value.getFieldAtIndex(i);
                keys.add(field.key);
                values.add(field.value);
            }
        }
        offsets[++rows] = values.size();
    }

    public List<@Nullable Variant> values() {
        return values;
    }

    /** The key of each part, which is NULL in an array. */
    public FlatVector keys() {
        return Values.toVector(ScalarType.STRING, keys);
    }

    /** Where each row's parts start. */
    public int[] offsets() {
        return offsets;
    }
}
