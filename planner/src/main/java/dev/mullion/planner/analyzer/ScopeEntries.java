package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Column;
import dev.mullion.planner.analyzer.Scope.Entry;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The entries of a {@link Scope}, with their indexes. These depend on no setting, so the steps of a DataFrame share them. */
final class ScopeEntries extends AbstractList<Entry> implements RandomAccess {
    private final IndexedList<Entry> byName;
    private final IndexedList<Entry> byColumn;

    /** The positions of the entries that are not hidden, or null if that is all of them. */
    private final int @Nullable [] shown;

    private ScopeEntries(IndexedList<Entry> byName, IndexedList<Entry> byColumn, int @Nullable [] shown) {
        this.byName = byName;
        this.byColumn = byColumn;
        this.shown = shown;
    }

    /** Nobody may change the list afterwards. */
    static ScopeEntries of(List<Entry> entries) {
        if (entries instanceof ScopeEntries indexed) {
            return indexed;
        }
        boolean hides = false;
        for (Entry entry : entries) {
            hides |= entry.hidden();
        }
        int[] shown = !hides
                ? null
                : IntStream.range(0, entries.size())
                        .filter(position -> !entries.get(position).hidden())
                        .toArray();
        return new ScopeEntries(
                new IndexedList<>(entries, entry -> entry.column().name().toLowerCase(Locale.ROOT)),
                new IndexedList<>(entries, Entry::column),
                shown);
    }

    /** A copy with the entry at that position, which may be the one after the last. */
    ScopeEntries with(int position, Entry entry) {
        IndexedList<Entry> changed = byName.with(position, entry);
        boolean keepsShown =
                position < size() ? entry.hidden() == get(position).hidden() : shown == null && !entry.hidden();
        return keepsShown ? new ScopeEntries(changed, byColumn.with(position, entry), shown) : of(List.copyOf(changed));
    }

    @Override
    public Entry get(int position) {
        return byName.get(position);
    }

    @Override
    public int size() {
        return byName.size();
    }

    /** Where the entries of that name stand, in rising order. */
    List<Integer> positionsOf(String name, boolean isCaseSensitive) {
        List<Integer> positions = byName.positionsOf(name.toLowerCase(Locale.ROOT));
        return isCaseSensitive
                ? positions.stream()
                        .filter(position -> get(position).column().name().equals(name))
                        .toList()
                : positions;
    }

    /** Where the column stands, under any name. */
    List<Integer> positionsOf(Column column) {
        return byColumn.positionsOf(column);
    }

    /** In rising order, all the positions at which these entries may differ from the others, or which only one list has. */
    IntStream differencesFrom(ScopeEntries others) {
        return byName.changesSince(others.byName)
                .map(positions -> positions.stream().mapToInt(position -> position))
                .orElseGet(() -> IntStream.range(0, Math.max(size(), others.size())));
    }

    /** Whether the entry at that position of the others has been taken over untouched, and stands there here too. */
    @SuppressWarnings("ReferenceEquality")
    boolean shares(int position, ScopeEntries others) {
        return position < size() && get(position) == others.get(position);
    }

    /** The entries that are not hidden. */
    ScopeEntries shown() {
        return shown == null
                ? this
                : of(Arrays.stream(shown).mapToObj(this::get).toList());
    }

    /** The position here of the entry at that position of {@link #shown}. */
    int fromShown(int position) {
        return shown == null ? position : shown[position];
    }

    /** The position in {@link #shown} of the entry at that position here. It is negative for a hidden one. */
    int toShown(int position) {
        return shown == null ? position : Arrays.binarySearch(shown, position);
    }

    /** A view of each entry's column. */
    List<Column> columns() {
        return new AbstractList<>() {
            @Override
            public Column get(int position) {
                return byName.get(position).column();
            }

            @Override
            public int size() {
                return byName.size();
            }
        };
    }
}
