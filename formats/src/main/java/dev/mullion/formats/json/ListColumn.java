package dev.mullion.formats.json;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.StructVector;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Arrays as arrays, or objects as maps. As in Spark, one element that does not fit spoils the whole. */
final class ListColumn extends JsonColumn {
    private final @Nullable TextColumn keys;
    private final JsonColumn values;
    private int[] offsets = new int[16];

    /** Only a map has {@code keys}. */
    ListColumn(Conversion conversion, String path, DataType type, @Nullable TextColumn keys, JsonColumn values) {
        super(conversion, path, type);
        this.keys = keys;
        this.values = values;
    }

    @Override
    protected boolean set(int row, Tape tape, int token) {
        int kind = tape.kind(token);
        boolean fits;
        if (keys != null) {
            fits = kind == Tape.OBJECT && addEntries(keys, tape, token);
        } else if (kind == Tape.OBJECT && token == Tape.ROOT && values instanceof StructColumn) {
            // Spark takes a lone object for an array of one.
            fits = values.add(tape, token);
        } else {
            fits = kind == Tape.ARRAY && addElements(tape, token);
        }
        if (fits) {
            endRow(row);
        } else {
            truncateParts(row);
        }
        return fits;
    }

    @Override
    protected void setEmpty(int row) {
        endRow(row);
    }

    @Override
    protected void truncateParts(int count) {
        values.truncate(offsets[count]);
        if (keys != null) {
            keys.truncate(offsets[count]);
        }
    }

    @Override
    protected FlatVector take(int count, boolean @Nullable [] flags) {
        FlatVector elements = values.take();
        if (keys != null) {
            elements = new StructVector(elements.size(), List.of(keys.take(), elements), null);
        }
        return new ArrayVector(count, elements, Arrays.copyOf(offsets, count + 1), flags);
    }

    private void endRow(int row) {
        offsets = Growth.ensure(offsets, row + 2);
        offsets[row + 1] = values.size();
    }

    private boolean addElements(Tape tape, int array) {
        for (int element = Tape.first(array); element < tape.next(array); element = tape.next(element)) {
            conversion.countElement(values);
            if (!values.add(tape, element)) {
                return false;
            }
        }
        return true;
    }

    private boolean addEntries(TextColumn names, Tape tape, int object) {
        Set<Bytes> seen = new HashSet<>();
        for (int key = Tape.first(object); key < tape.next(object); key = tape.nextKey(key)) {
            if (conversion.rules() != JsonRules.FUNCTION && !seen.add(tape.bytes(key))) {
                conversion.noteRepeated(tape, key);
            }
            conversion.countElement(values);
            if (!names.add(tape, key) || !values.add(tape, Tape.valueOf(key))) {
                return false;
            }
        }
        return true;
    }
}
