package dev.mullion.engine.join;

import dev.mullion.engine.source.LookupTable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of the keys that were looked up. The key that has gone unused for longest leaves first. */
final class LookupCache {
    private final LookupTable.Caching caching;

    /** In the order of their last use. */
    private final Map<Object, Entry> entries = new LinkedHashMap<>();

    private long weight;

    private record Entry(List<List<@Nullable Object>> rows, long written, long used) {
        int weight() {
            return Math.max(1, rows.size());
        }
    }

    LookupCache(LookupTable.Caching caching) {
        this.caching = caching;
    }

    /** Null if the key has to be looked up. */
    @Nullable
    List<List<@Nullable Object>> get(Object key, long now) {
        Entry entry = entries.remove(key);
        if (entry == null) {
            return null;
        }
        if (hasExpired(entry, now)) {
            weight -= entry.weight();
            return null;
        }
        entries.put(key, new Entry(entry.rows, entry.written, now));
        return entry.rows;
    }

    /** Takes a key for which {@link #get} has given null. */
    void put(Object key, List<List<@Nullable Object>> rows, long now) {
        if (rows.isEmpty() && !caching.keepsMissingKeys()) {
            return;
        }
        Entry added = new Entry(rows, now, now);
        entries.put(key, added);
        weight += added.weight();
        for (Iterator<Entry> oldest = entries.values().iterator(); oldest.hasNext(); ) {
            Entry entry = oldest.next();
            if (weight <= caching.maxRows() && !hasExpired(entry, now)) {
                break;
            }
            weight -= entry.weight();
            oldest.remove();
        }
    }

    private boolean hasExpired(Entry entry, long now) {
        return now - entry.written >= caching.afterWriteMillis() || now - entry.used >= caching.afterAccessMillis();
    }
}
