package dev.mullion.planner.analyzer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the items of a fixed list by a key. Most steps of a DataFrame ask for a column or two among thousands, so it only
 * builds its table once it has been asked a few times. Any number of threads may use it.
 */
final class Index<T, K> {
    private static final int SCANS = 6;

    private final List<T> items;
    private final Function<T, K> key;
    private final AtomicInteger scans = new AtomicInteger();
    private volatile @Nullable Map<K, List<Integer>> table;

    Index(List<T> items, Function<T, K> key) {
        this.items = items;
        this.key = key;
    }

    /** In rising order. */
    List<Integer> positionsOf(K wanted) {
        if (table == null && scans.incrementAndGet() <= SCANS) {
            return scan(wanted);
        }
        return table().getOrDefault(wanted, List.of());
    }

    /** The first position, or -1. */
    int indexOf(K wanted) {
        List<Integer> positions = positionsOf(wanted);
        return positions.isEmpty() ? -1 : positions.getFirst();
    }

    private List<Integer> scan(K wanted) {
        List<Integer> positions = new ArrayList<>(1);
        for (int i = 0; i < items.size(); i++) {
            if (key.apply(items.get(i)).equals(wanted)) {
                positions.add(i);
            }
        }
        return positions;
    }

    private Map<K, List<Integer>> table() {
        Map<K, List<Integer>> known = table;
        if (known == null) {
            known = new HashMap<>();
            for (int i = 0; i < items.size(); i++) {
                known.computeIfAbsent(key.apply(items.get(i)), first -> new ArrayList<>(1))
                        .add(i);
            }
            table = known;
        }
        return known;
    }
}
