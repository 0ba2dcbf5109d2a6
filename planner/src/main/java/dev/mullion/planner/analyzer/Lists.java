package dev.mullion.planner.analyzer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Joins lists without changing them. */
final class Lists {
    private Lists() {}

    static <T> List<T> append(List<T> list, T last) {
        return concat(list, List.of(last));
    }

    static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        List<T> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
