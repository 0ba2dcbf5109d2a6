package dev.mullion.stream.runtime.window;

import dev.mullion.stream.runtime.KeyTable;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The open windows of all keys. A key's panes form a chain by their ends, newest first, since elements mostly belong to
 * the newest. A key whose elements are found far down its chain gets a tree as well.
 */
final class Panes {
    private static final int LONG_WALK = 32;

    private final KeyTable<Pane> keys = new KeyTable<>();
    final LookAhead lookAhead = new LookAhead(keys);

    /** The key's number. A new key must be given a pane, or else {@link #release}d. */
    int idOf(Object key, long hash) {
        return keys.findOrAdd(key, hash);
    }

    Object key(int id) {
        return keys.key(id);
    }

    long hash(int id) {
        return keys.hash(id);
    }

    /** The pane that follows {@code pane} in the chain, or for null the newest. */
    @Nullable
    Pane below(int id, @Nullable Pane pane) {
        return pane == null ? keys.value(id) : pane.older;
    }

    /** The oldest of the key's panes that lasts beyond {@code time}. {@code known} is null or one that does. */
    @Nullable
    Pane above(int id, long time, @Nullable Pane known) {
        Pane found = known;
        int steps = 0;
        for (Pane next = below(id, known); next != null && next.last > time; next = next.older) {
            if (++steps == LONG_WALK) {
                return indexOf(id, next).higherEntry(time).getValue();
            }
            found = next;
        }
        return found;
    }

    /** Puts a pane into its key's chain, below the pane that {@link #above} gives for its last millisecond. */
    void add(Pane pane, @Nullable Pane above) {
        Pane below = below(pane.key, above);
        link(pane.key, above, pane);
        link(pane.key, pane, below);
        pane.index = above != null ? above.index : below != null ? below.index : null;
        if (pane.index != null) {
            pane.index.putIfAbsent(pane.last, pane);
        }
    }

    /** Moves the end of a session, which thereby passes no other. */
    void extend(Pane session, long last) {
        if (session.index != null) {
            session.index.remove(session.last);
            session.index.put(last, session);
        }
        session.last = last;
    }

    /** Removes a pane, and its key if that has no other. */
    void remove(Pane pane) {
        Pane above = pane.newer;
        if (pane.index != null && pane.index.remove(pane.last, pane) && above != null) {
            pane.index.putIfAbsent(above.last, above);
        }
        if (above == null && pane.older == null) {
            keys.remove(pane.key);
        } else {
            link(pane.key, above, pane.older);
        }
        // A dead pane in the old generation would keep all these alive until a full collection.
        pane.newer = null;
        pane.older = null;
        pane.contents = null;
    }

    /** Forgets a key that has no pane. */
    void release(int id) {
        if (keys.value(id) == null) {
            keys.remove(id);
        }
    }

    /** A key's panes, oldest first. */
    List<Pane> of(int id) {
        List<Pane> all = new ArrayList<>();
        for (Pane pane = keys.value(id); pane != null; pane = pane.older) {
            all.add(pane);
        }
        return all.reversed();
    }

    /** Each key's panes come oldest first. */
    void forEach(Consumer<Pane> action) {
        keys.forEach(id -> {
            Pane oldest = keys.value(id);
            while (oldest != null && oldest.older != null) {
                oldest = oldest.older;
            }
            for (Pane pane = oldest; pane != null; pane = pane.newer) {
                action.accept(pane);
            }
        });
    }

    private void link(int id, @Nullable Pane newer, @Nullable Pane older) {
        if (newer == null) {
            keys.setValue(id, older);
        } else {
            newer.older = older;
        }
        if (older != null) {
            older.newer = newer;
        }
    }

    /** For each last millisecond, the lowest pane in the chain that has it. */
    private NavigableMap<Long, Pane> indexOf(int id, Pane any) {
        if (any.index != null) {
            return any.index;
        }
        NavigableMap<Long, Pane> index = new TreeMap<>();
        for (Pane pane = keys.value(id); pane != null; pane = pane.older) {
            index.put(pane.last, pane);
            pane.index = index;
        }
        return index;
    }
}
