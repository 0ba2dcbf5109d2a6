package dev.mullion.formats.csv;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.formats.text.Words;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary of up to 255 values of up to 15 bytes, each of which is found by comparing two words. Batches share its
 * vector until a new value appears, so that grouping and filtering handle each value once.
 */
final class ShortTexts {
    private static final int MAX_LENGTH = 2 * Long.BYTES - 1;
    private static final int MAX_ENTRIES = 256;
    private static final int SLOT_BITS = 10;
    private static final int NULL = 0;
    private static final int REFUSED = -1;

    /** For each number of bytes, the bits that they take in the first word and in the second. */
    private static final long[] MASKS = masks();

    private final Predicate<Bytes> admits;
    private final BytesBuilder entries = new BytesBuilder(16);
    private final long[] keys = new long[2 * MAX_ENTRIES];

    /** The number of an entry, or 0 for a free slot. */
    private final byte[] slots = new byte[1 << SLOT_BITS];

    private boolean sawNull;
    private @Nullable BytesVector vector;

    ShortTexts(Predicate<Bytes> admits) {
        this.admits = admits;
        entries.endRow();
    }

    /** The cells, or null if one of them has no place here. */
    @Nullable
    DictionaryVector encode(Cells cells, boolean @Nullable [] nulls) {
        byte[] text = cells.text();
        int[] ids = new int[cells.count()];
        for (int row = 0; row < ids.length; row++) {
            int id = nulls != null && nulls[row] ? NULL : idOf(text, cells.start(row), cells.end(row));
            if (id == REFUSED) {
                return null;
            }
            ids[row] = id;
        }
        if (vector == null || vector.size() < entries.size() || (nulls != null && !sawNull)) {
            sawNull |= nulls != null;
            boolean[] flags = new boolean[entries.size()];
            flags[NULL] = true;
            vector = entries.build(sawNull ? flags : null);
        }
        return new DictionaryVector(ids.length, vector, ids);
    }

    private int idOf(byte[] text, int start, int end) {
        int length = end - start;
        if (length > MAX_LENGTH) {
            return REFUSED;
        }
        long head = Words.get(text, start) & MASKS[2 * length];
        long tail = (Words.get(text, start + Long.BYTES) & MASKS[2 * length + 1]) | (long) length << 56;
        int slot = (int) ((head * 0x9E3779B97F4A7C15L + (tail ^ tail >>> 32) * 0xC2B2AE3D27D4EB4FL) >>> -SLOT_BITS);
        for (; slots[slot] != 0; slot = (slot + 1) % slots.length) {
            int id = slots[slot] & 0xFF;
            if (keys[2 * id] == head && keys[2 * id + 1] == tail) {
                return id;
            }
        }
        int id = entries.size();
        if (id == MAX_ENTRIES || !admits.test(new Bytes(text, start, end))) {
            return REFUSED;
        }
        slots[slot] = (byte) id;
        keys[2 * id] = head;
        keys[2 * id + 1] = tail;
        entries.append(text, start, end);
        entries.endRow();
        return id;
    }

    private static long[] masks() {
        long[] masks = new long[2 * (MAX_LENGTH + 1)];
        for (int length = 0; length <= MAX_LENGTH; length++) {
            long partial = (1L << (Byte.SIZE * (length % Long.BYTES))) - 1;
            masks[2 * length] = length < Long.BYTES ? partial : -1;
            masks[2 * length + 1] = length < Long.BYTES ? 0 : partial;
        }
        return masks;
    }
}
