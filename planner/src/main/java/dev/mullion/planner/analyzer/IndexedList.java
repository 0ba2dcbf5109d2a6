package dev.mullion.planner.analyzer;

import static java.util.Objects.requireNonNullElse;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list that finds its items by a key. A changed copy shares the items and the index of the original, so a
 * step that changes one column among thousands does not pay for the others.
 */
final class IndexedList<T> extends AbstractList<T> implements RandomAccess {
    /** The positions that have been set, the latest first. It is no record, since only its identity counts. */
    private static final class History {
        final int position;
        final @Nullable History before;

        History(int position, @Nullable History before) {
            this.position = position;
            this.before = before;
        }
    }

    private final List<T> first;
    private final Function<T, Object> key;
    private final Index<T, Object> inFirst;
    private final int size;
    private final IntTree<T> later;

    /** By a key's hash, the positions that have been set to an item with it. They may hold another by now. */
    private final IntTree<List<Integer>> inLater;

    private final History history;

    /** Nobody may change the items afterwards. */
    IndexedList(List<T> items, Function<T, Object> key) {
        first = items;
        this.key = key;
        inFirst = new Index<>(items, key);
        size = items.size();
        later = new IntTree<>();
        inLater = new IntTree<>();
        history = new History(-1, null);
    }

    private IndexedList(IndexedList<T> original, int position, T item) {
        first = original.first;
        key = original.key;
        inFirst = original.inFirst;
        size = Math.max(original.size, position + 1);
        later = original.later.with(position, item);
        int hash = key.apply(item).hashCode();
        List<Integer> known = original.laterPositions(hash);
        inLater = known.contains(position)
                ? original.inLater
                : original.inLater.with(hash, Lists.append(known, position));
        history = new History(position, original.history);
    }

    /** A copy with the item at that position, which may be the one after the last. */
    IndexedList<T> with(int position, T item) {
        return new IndexedList<>(this, Objects.checkIndex(position, size + 1), item);
    }

    IndexedList<T> plus(T last) {
        return with(size, last);
    }

    @Override
    public T get(int position) {
        T item = later.get(position);
        return item != null ? item : first.get(position);
    }

    @Override
    public int size() {
        return size;
    }

    /** In rising order. */
    List<Integer> positionsOf(Object wanted) {
        if (history.before == null) {
            return inFirst.positionsOf(wanted);
        }
        Set<Integer> positions = new TreeSet<>(inFirst.positionsOf(wanted));
        positions.addAll(laterPositions(wanted.hashCode()));
        positions.removeIf(position -> !key.apply(get(position)).equals(wanted));
        return new ArrayList<>(positions);
    }

    /** The positions that have been set on the way from {@code original}, if this is that list or was made from it. */
    Optional<SortedSet<Integer>> changesSince(IndexedList<T> original) {
        if (inFirst != original.inFirst) {
            return Optional.empty();
        }
        SortedSet<Integer> positions = new TreeSet<>();
        for (History change = history; change != null; change = change.before) {
            if (change == original.history) {
                return Optional.of(positions);
            }
            positions.add(change.position);
        }
        return Optional.empty();
    }

    private List<Integer> laterPositions(int hash) {
        return requireNonNullElse(inLater.get(hash), List.of());
    }
}
