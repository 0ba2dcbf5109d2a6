package dev.mullion.stream.runtime;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.runtime.object.Copier;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A flat hash table from a program's keys to small numbers, each with room for a value. The number of a removed key is
 * used again, so memory follows the most keys held at once. Hashes are those of {@link Keys#hash}.
 */
public final class KeyTable<V> {
    public static final int ABSENT = -1;

    private static final int FIRST_CAPACITY = 8;
    private static final long TAG = 0xFFFFFFFF00000000L;

    /** A smaller table stays in the cache by itself. */
    private static final int MIN_KEYS_TO_PREFETCH = 1 << 12;

    private static final int[] NO_IDS = {};

    private final Copier copier = new Copier();
    /** The mixed hash in the high half, whose top bits are the home slot, and the id plus one in the low half. */
    private long[] slots = new long[2 * FIRST_CAPACITY];

    private int shift = Long.numberOfLeadingZeros(slots.length - 1);
    private @Nullable Object[] keys = new Object[FIRST_CAPACITY];
    private @Nullable Object[] values = new Object[FIRST_CAPACITY];
    /** For an id that is free, the next free one. */
    private long[] hashes = new long[FIRST_CAPACITY];

    private int firstFree = ABSENT;
    private int limit;
    private int size;
    private boolean hasValues;
    /** Long or Integer while all keys are that, so that comparing hashes is enough and no key is fetched. */
    private @Nullable Class<?> numberType;

    private int[] likelyIds = NO_IDS;

    @SuppressWarnings("UnusedVariable") // Storing what was prefetched keeps the compiler from leaving the reads out.
    private long prefetched;

    public int size() {
        return size;
    }

    /** The key's id, or {@link #ABSENT}. */
    public int find(Object key, long hash) {
        long tag = tag(hash);
        long[] table = slots;
        for (int slot = (int) (tag >>> shift); table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
            if ((table[slot] & TAG) == tag) {
                int id = (int) table[slot] - 1;
                if (key.getClass() == numberType ? hashes[id] == hash : key.equals(keys[id])) {
                    return id;
                }
            }
        }
        return ABSENT;
    }

    /**
     * Brings the entries of some keys into the cache. A lookup is a chain of cache misses, but those of many keys overlap
     * when each link is read for all of them in turn. Gives ids among which most of the keys are, until the next call.
     */
    @CanIgnoreReturnValue
    public int[] prefetch(long[] wanted, int from, int to) {
        if (size < MIN_KEYS_TO_PREFETCH) {
            return NO_IDS;
        }
        int[] ids = likelyIds.length == to - from ? likelyIds : new int[to - from];
        likelyIds = ids;
        for (int i = 0; i < ids.length; i++) {
            long tag = tag(wanted[from + i]);
            int home = (int) (tag >>> shift);
            long first = slots[home];
            long second = slots[(home + 1) & (slots.length - 1)];
            ids[i] = Math.max(0, (int) ((first & TAG) == tag ? first : second) - 1);
        }
        long sum = 0;
        for (int id : ids) {
            sum += numberType == null ? touch(keys[id]) : hashes[id];
        }
        for (int i = 0; hasValues && i < ids.length; i++) {
            sum += touch(values[ids[i]]);
        }
        prefetched = sum;
        return ids;
    }

    /** Reads an object's header, and gives a number that depends on it. */
    public static int touch(@Nullable Object object) {
        return object instanceof KeyTable ? 1 : 0;
    }

    /** The key's id. A new key has the value null. */
    public int findOrAdd(Object key, long hash) {
        int id = find(key, hash);
        return id == ABSENT ? add(key, hash) : id;
    }

    /** Adds a key that is absent. It keeps a copy, since a key may be part of an element that changes. */
    public int add(Object key, long hash) {
        if (size == 0) {
            numberType = key instanceof Long || key instanceof Integer ? key.getClass() : null;
        } else if (key.getClass() != numberType) {
            numberType = null;
        }
        if (size == keys.length) {
            grow();
        }
        int id = firstFree == ABSENT ? limit++ : firstFree;
        if (id == firstFree) {
            firstFree = (int) hashes[id];
        }
        keys[id] = copier.copy(key);
        hashes[id] = hash;
        place(tag(hash) | (id + 1L));
        size++;
        return id;
    }

    public void remove(int id) {
        int mask = slots.length - 1;
        int gap = (int) (tag(hashes[id]) >>> shift);
        while ((int) slots[gap] != id + 1) {
            gap = (gap + 1) & mask;
        }
        // Later entries move back over the gap, so that no search is cut short and no tombstone is left.
        for (int slot = (gap + 1) & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
            int home = (int) (slots[slot] >>> shift);
            if (((slot - home) & mask) >= ((slot - gap) & mask)) {
                slots[gap] = slots[slot];
                gap = slot;
            }
        }
        slots[gap] = 0;
        keys[id] = null;
        values[id] = null;
        hashes[id] = firstFree;
        firstFree = id;
        size--;
    }

    public Object key(int id) {
        return requireNonNull(keys[id]);
    }

    public long hash(int id) {
        return hashes[id];
    }

    @SuppressWarnings("unchecked") // Only setValue writes there.
    public @Nullable V value(int id) {
        return (V) values[id];
    }

    public void setValue(int id, @Nullable V value) {
        values[id] = value;
        hasValues = true;
    }

    /** Visits the id of each key. The action may remove that key. */
    public void forEach(IntConsumer action) {
        for (int id = 0; id < limit; id++) {
            if (keys[id] != null) {
                action.accept(id);
            }
        }
    }

    private static long tag(long hash) {
        return ((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) & TAG;
    }

    private void place(long entry) {
        int slot = (int) (entry >>> shift);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
    }

    private void grow() {
        keys = Arrays.copyOf(keys, 2 * size);
        values = Arrays.copyOf(values, keys.length);
        hashes = Arrays.copyOf(hashes, keys.length);
        long[] old = slots;
        slots = new long[2 * keys.length];
        shift--;
        for (long entry : old) {
            if (entry != 0) {
                place(entry);
            }
        }
    }
}
