package dev.mullion.formats.parquet.write;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.formats.parquet.page.RunDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Where the values of a field stand among the rows. Each slot is a value, or else a NULL or an empty array further out.
 *
 * @param definitions for each slot, how many of the optional and repeated fields around it are there; null if all are
 * @param repetitions for each slot, the depth of the array in which it is a later element; null outside of arrays
 * @param definition that of the slots which have a value
 * @param depth how many arrays are around the field
 */
record Levels(int count, int @Nullable [] definitions, int @Nullable [] repetitions, int definition, int depth) {
    static Levels ofRows(int count) {
        return new Levels(count, null, null, 0, 0);
    }

    /** The levels inside an optional field. {@code nulls} has a flag for each value, or is null if none is set. */
    Levels insideOptional(boolean @Nullable [] nulls) {
        if (definitions == null && nulls == null) {
            return new Levels(count, null, repetitions, definition + 1, depth);
        }
        int[] inner = new int[count];
        for (int slot = 0, row = 0; slot < count; slot++) {
            inner[slot] = definitionAt(slot);
            if (inner[slot] == definition) {
                inner[slot] += nulls != null && nulls[row++] ? 0 : 1;
            }
        }
        return new Levels(count, inner, repetitions, definition + 1, depth);
    }

    /** The levels of the elements of arrays, of which none is NULL. */
    Levels insideArrays(ArrayVector arrays) {
        int[] offsets = arrays.offsets();
        int most = count + offsets[arrays.size()] - offsets[0];
        int[] innerDefinitions = new int[most];
        int[] innerRepetitions = new int[most];
        int end = 0;
        for (int slot = 0, row = 0; slot < count; slot++) {
            int length = 0;
            if (definitionAt(slot) == definition) {
                length = offsets[row + 1] - offsets[row];
                row++;
            }
            innerDefinitions[end] = length > 0 ? definition + 1 : definitionAt(slot);
            innerRepetitions[end++] = repetitions == null ? 0 : repetitions[slot];
            for (int element = 1; element < length; element++) {
                innerDefinitions[end] = definition + 1;
                innerRepetitions[end++] = depth + 1;
            }
        }
        return new Levels(end, innerDefinitions, innerRepetitions, definition + 1, depth + 1);
    }

    void encode(BytesBuilder repetitionRuns, BytesBuilder definitionRuns) {
        if (repetitions != null) {
            RunEncoder.encode(repetitions, count, RunDecoder.widthOf(depth), repetitionRuns);
        }
        if (definitions == null) {
            RunEncoder.repeat(definition, count, RunDecoder.widthOf(definition), definitionRuns);
        } else {
            RunEncoder.encode(definitions, count, RunDecoder.widthOf(definition), definitionRuns);
        }
    }

    private int definitionAt(int slot) {
        return definitions == null ? definition : definitions[slot];
    }
}
