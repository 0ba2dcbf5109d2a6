package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are positions in a dictionary. A null row points to a null entry. Entries need be neither distinct nor
 * used. Work done on a dictionary is reused for as long as batches share the same object.
 */
public final class DictionaryVector implements Vector {
    private final int size;
    private final FlatVector dictionary;
    private final int[] ids;
    private @Nullable FlatVector flat;

    public DictionaryVector(int size, FlatVector dictionary, int[] ids) {
        this.size = size;
        this.dictionary = dictionary;
        this.ids = ids;
    }

    public FlatVector dictionary() {
        return dictionary;
    }

    public int[] ids() {
        return ids;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Layout layout() {
        return dictionary.layout();
    }

    @Override
    public boolean isNull(int row) {
        return dictionary.isNull(ids[row]);
    }

    @Override
    public FlatVector flatten() {
        FlatVector result = flat; // Threads may race here: each gets an equal vector, whose fields are final.
        if (result == null) {
            result = dictionary.take(ids, size);
            flat = result;
        }
        return result;
    }

    @Override
    public Vector take(int[] rows, int from, int count) {
        return new DictionaryVector(count, dictionary, Rows.pick(ids, rows, from, count));
    }
}
