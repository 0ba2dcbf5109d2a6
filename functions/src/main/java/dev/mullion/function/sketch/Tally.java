package dev.mullion.function.sketch;

import dev.mullion.columns.vector.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How often each value has come, in the order they first did. Beyond a capacity it is the summary of Misra and Gries: the
 * rarer half is dropped, and the counts of the rest may then be too high by at most {@code excess}.
 */
final class Tally {
    private static final Bytes NULL_KEY = new Bytes(new byte[0], 0, 0);

    /** A value, with the bytes that order it and tell it from others. */
    static final class Item {
        final Bytes key;
        final @Nullable Object value;
        long count;

        private Item(Bytes key, @Nullable Object value) {
            this.key = key;
            this.value = value;
        }
    }

    private final int capacity;
    private final Map<Bytes, Item> items = new LinkedHashMap<>();
    private @Nullable Item nulls;
    private long excess;

    Tally(int capacity) {
        this.capacity = capacity;
    }

    /** The items, whose counts lack the {@link #excess}. */
    List<Item> items() {
        List<Item> all = new ArrayList<>(items.values());
        if (nulls != null) {
            all.add(nulls);
        }
        return all;
    }

    long excess() {
        return excess;
    }

    /** An upper bound of the number of times that the item has come, which is exact below the capacity. */
    long estimate(Item item) {
        return item.count + (item.value == null ? 0 : excess);
    }

    void addExcess(long more) {
        excess += more;
    }

    void addNulls(long count) {
        if (nulls == null) {
            nulls = new Item(NULL_KEY, null);
        }
        nulls.count += count;
    }

    void add(Bytes key, Supplier<@Nullable Object> value, long count) {
        Item item = items.get(key);
        if (item == null) {
            // A key that is part of a batch must not keep all of it alive.
            boolean isWhole = key.length() == key.array().length;
            item = new Item(isWhole ? key : new Bytes(key.toArray(), 0, key.length()), value.get());
            items.put(item.key, item);
        }
        item.count += count;
        if (items.size() > capacity) {
            dropRare();
        }
    }

    void merge(Tally other) {
        other.items.forEach((key, item) -> add(key, () -> item.value, item.count));
        if (other.nulls != null) {
            addNulls(other.nulls.count);
        }
        excess += other.excess;
    }

    private void dropRare() {
        long[] counts =
                items.values().stream().mapToLong(item -> item.count).sorted().toArray();
        long median = counts[(counts.length - 1) / 2];
        items.values().forEach(item -> item.count -= median);
        items.values().removeIf(item -> item.count <= 0);
        excess += median;
    }
}
