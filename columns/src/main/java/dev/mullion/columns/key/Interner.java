package dev.mullion.columns.key;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of a column that does not fit a word: strings, wide decimals and nested values. */
final class Interner {
    private static final int NULL = 0;
    private static final int ABSENT = -1;

    /** A dictionary with more entries than this for each row of a batch is not worth a table of its own. */
    private static final int MAX_ENTRIES_PER_ROW = 64;

    private final DataType type;
    private final Lookahead lookahead = new Lookahead();
    private final BytesBuilder distinct = new BytesBuilder(8);

    /** The values themselves, where their sortable bytes are not the values. */
    private final RowPool originals = new RowPool();

    /** The top half of a value's hash above its number, or 0 for a free slot. */
    private long[] slots = new long[16];

    private @Nullable FlatVector values;
    private @Nullable FlatVector lastDictionary;
    private int[] numbersOfEntries = new int[0];

    /** The null flags of the values, once a null was added. */
    private boolean @Nullable [] nulls;

    Interner(DataType type) {
        this.type = type;
        distinct.endRow();
        if (type.layout() != Layout.BYTES) {
            originals.add(new Batch(1, Values.constant(type, null, 1)));
        }
    }

    /** The number of each row's value, where a new value gets the next one. */
    int[] add(Vector column) {
        int size = column.size();
        if (column instanceof DictionaryVector encoded
                && encoded.dictionary() instanceof BytesVector dictionary
                && (dictionary == lastDictionary || dictionary.size() / MAX_ENTRIES_PER_ROW <= size)) {
            return addEncoded(dictionary, encoded.ids(), size);
        }
        BytesVector bytes = Sortable.bytes(column.flatten());
        int known = distinct.size();
        int[] numbers = tags(bytes);
        for (int from = 0; from < size; from += Lookahead.ROWS) {
            int to = Math.min(size, from + Lookahead.ROWS);
            if (slots.length > Lookahead.CACHED_SLOTS) {
                loadAhead(numbers, from, to);
            }
            for (int row = from; row < to; row++) {
                numbers[row] = add(bytes, row, numbers[row]);
            }
        }
        if (type.layout() != Layout.BYTES && distinct.size() > known) {
            int[] firstRows = new int[distinct.size() - known];
            for (int row = size - 1; row >= 0; row--) {
                if (numbers[row] >= known) {
                    firstRows[numbers[row] - known] = row;
                }
            }
            originals.add(new Batch(firstRows.length, column.take(firstRows, firstRows.length)));
        }
        return numbers;
    }

    /** The number of each row's value, or -1 for one that was never added. Changes nothing. */
    int[] find(Vector column) {
        int size = column.size();
        if (column instanceof DictionaryVector encoded && encoded.dictionary().size() < size) {
            return Rows.pick(find(encoded.dictionary()), encoded.ids(), 0, size);
        }
        BytesVector bytes = Sortable.bytes(column.flatten());
        int[] numbers = new int[size];
        for (int row = 0; row < size; row++) {
            if (!bytes.isNull(row)) {
                long entry = slots[slotOf(bytes.get(row), tag(bytes.get(row)))];
                numbers[row] = entry == 0 ? ABSENT : (int) entry;
            }
        }
        return numbers;
    }

    /** The values with these numbers. It costs the same however many values were added since the last call. */
    Vector values(int[] numbers) {
        if (type.layout() != Layout.BYTES) {
            return originals.take(numbers, numbers.length).column(0);
        }
        if (values == null || values.size() != distinct.size() || values.isNull(NULL) != (nulls != null)) {
            nulls = nulls == null ? null : Growth.ensure(nulls, distinct.size(), false);
            values = distinct.build(nulls);
        }
        return new DictionaryVector(numbers.length, values, numbers);
    }

    private int[] addEncoded(BytesVector dictionary, int[] ids, int size) {
        if (dictionary != lastDictionary) {
            lastDictionary = dictionary;
            numbersOfEntries = new int[dictionary.size()];
            Arrays.fill(numbersOfEntries, ABSENT);
        }
        int[] known = numbersOfEntries;
        int[] numbers = new int[size];
        for (int row = 0; row < size; row++) {
            int id = ids[row];
            if (known[id] == ABSENT) {
                known[id] = add(dictionary, id, tag(dictionary.get(id)));
            }
            numbers[row] = known[id];
        }
        return numbers;
    }

    private static int[] tags(BytesVector bytes) {
        int[] tags = new int[bytes.size()];
        for (int row = 0; row < tags.length; row++) {
            tags[row] = tag(bytes.get(row));
        }
        return tags;
    }

    /** See {@link Lookahead}. */
    private void loadAhead(int[] tags, int from, int to) {
        int mask = slots.length - 1;
        int[] candidates = lookahead.scratch();
        for (int row = from; row < to; row++) {
            long entry = slots[tags[row] & mask];
            candidates[row - from] = (int) (entry >>> 32) == tags[row] ? (int) entry : NULL;
        }
        for (int i = 0; i < to - from; i++) {
            candidates[i] = distinct.get(candidates[i]).start();
        }
        byte[] data = distinct.get(NULL).array();
        for (int i = 0; i < to - from; i++) {
            candidates[i] = data[Math.min(candidates[i], data.length - 1)];
        }
    }

    private int add(BytesVector bytes, int row, int tag) {
        if (bytes.isNull(row)) {
            nulls = nulls == null ? new boolean[] {true} : nulls;
            return NULL;
        }
        Bytes value = bytes.get(row);
        int slot = slotOf(value, tag);
        if (slots[slot] != 0) {
            return (int) slots[slot];
        }
        int number = distinct.size();
        distinct.append(value);
        distinct.endRow();
        slots[slot] = (long) tag << 32 | number;
        if (2 * number > slots.length) {
            grow();
        }
        return number;
    }

    private static int tag(Bytes value) {
        return (int) (KeyHash.of(value.array(), value.start(), value.end()) >>> 32);
    }

    /** The slot that holds the value, or the free one where it belongs. */
    private int slotOf(Bytes value, int tag) {
        int mask = slots.length - 1;
        for (int slot = tag & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0
                    || ((int) (entry >>> 32) == tag && distinct.get((int) entry).equals(value))) {
                return slot;
            }
        }
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        int mask = slots.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }
}
