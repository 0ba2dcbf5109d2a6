package dev.mullion.planner.analyzer;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds the items of a list by their names, in any letter case unless the settings say otherwise. */
final class NameIndex<T> {
    private final List<T> items;
    private final Environment environment;
    private final Index<T, String> index;

    NameIndex(List<T> items, Function<T, String> name, Environment environment) {
        this.items = items;
        this.environment = environment;
        index = new Index<>(items, item -> environment.fold(name.apply(item)));
    }

    List<Integer> positionsOf(String name) {
        return index.positionsOf(environment.fold(name));
    }

    List<T> all(String name) {
        return positionsOf(name).stream().map(items::get).toList();
    }

    Optional<T> first(String name) {
        return all(name).stream().findFirst();
    }
}
