package dev.mullion.stream.runtime.state;

import static java.util.Objects.requireNonNull;

import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.KeyTable;
import dev.mullion.stream.runtime.TimerQueue;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One named state for all keys, in an array by the key's id. */
final class StateColumn {
    /** What a key's entry is: one stored value, or a list or map of them. Checkpoints hold its position here. */
    enum Kind {
        VALUE,
        LIST,
        MAP
    }

    /** An entry that is to be looked at when its time to live has passed. */
    record Lease(StateColumn column, int id) {}

    final String name;
    final Kind kind;
    final Lifetime lifetime;
    private final TimerQueue<Lease> cleanup;
    private final ById<Object> entries = new ById<>();
    private final ById<TimerQueue.Timer<Lease>> leases = new ById<>();

    @SuppressWarnings("UnusedVariable") // Storing what was prefetched keeps the compiler from leaving the reads out.
    private int prefetched;

    StateColumn(String name, Kind kind, Lifetime lifetime, TimerQueue<Lease> cleanup) {
        this.name = name;
        this.kind = kind;
        this.lifetime = lifetime;
        this.cleanup = cleanup;
    }

    @Nullable
    Object get(int id) {
        return entries.get(id);
    }

    void prefetch(int[] ids) {
        int sum = 0;
        for (int id : ids) {
            sum += KeyTable.touch(entries.get(id));
        }
        prefetched = sum;
    }

    void set(int id, Object entry) {
        entries.set(id, entry);
        if (!lifetime.isEndless() && leases.get(id) == null) {
            renewLease(id);
        }
    }

    void clear(int id) {
        entries.set(id, null);
        TimerQueue.Timer<Lease> lease = leases.get(id);
        if (lease != null) {
            cleanup.cancel(lease);
            leases.set(id, null);
        }
    }

    /** Drops a list or map that has nothing left, and says whether the key has no entry. */
    boolean dropIfEmpty(int id) {
        Object entry = entries.get(id);
        if (entry != null && kind != Kind.VALUE && items(entry).isEmpty()) {
            clear(id);
        }
        return entries.get(id) == null;
    }

    /** Frees what has expired. The rest is looked at a whole lifetime later, so a value is visited about twice. */
    void endLease(int id) {
        Object entry = requireNonNull(entries.get(id));
        renewLease(id);
        if (kind != Kind.VALUE) {
            items(entry).removeIf(lifetime::hasExpired);
        } else if (lifetime.hasExpired(entry)) {
            clear(id);
        }
    }

    /** Writes a key's entry. Its values are written one by one, and so share nothing when they come back. */
    void write(int id, ObjectWriter out) {
        Object entry = requireNonNull(entries.get(id));
        if (kind == Kind.VALUE) {
            lifetime.write(entry, out);
            return;
        }
        out.writeCount(items(entry).size());
        if (kind == Kind.LIST) {
            items(entry).forEach(stored -> lifetime.write(stored, out));
        } else {
            Elements.<Map<Object, Object>>cast(entry).forEach((key, stored) -> {
                out.writeObject(key);
                lifetime.write(stored, out);
            });
        }
    }

    void read(int id, ObjectReader in) {
        set(
                id,
                switch (kind) {
                    case VALUE -> lifetime.restore(in);
                    case LIST -> {
                        List<Object> list = new ArrayList<>();
                        for (int left = in.readCount(); left > 0; left--) {
                            list.add(lifetime.restore(in));
                        }
                        yield list;
                    }
                    case MAP -> {
                        Map<Object, Object> map = new HashMap<>(4);
                        for (int left = in.readCount(); left > 0; left--) {
                            map.put(in.readObject(), lifetime.restore(in));
                        }
                        yield map;
                    }
                });
    }

    private void renewLease(int id) {
        leases.set(id, cleanup.add(lifetime.expiry(), new Lease(this, id)));
    }

    private Collection<Object> items(Object entry) {
        return kind == Kind.MAP
                ? Elements.<Map<Object, Object>>cast(entry).values()
                : Elements.<List<Object>>cast(entry);
    }
}
