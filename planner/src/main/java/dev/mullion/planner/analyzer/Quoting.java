package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Spelling;
import dev.mullion.columns.type.Backquotes;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Writes names in messages as a query would have to write them. */
final class Quoting {
    private Quoting() {}

    static String name(String name) {
        return Backquotes.ifNeeded(name);
    }

    static String name(List<String> parts) {
        return parts.stream().map(Quoting::name).collect(Collectors.joining("."));
    }

    /** Adds to an error about a mistyped name the valid ones that are nearest to it. */
    static MullionException suggest(MullionException error, String typed, Collection<String> valid) {
        return valid.isEmpty()
                ? error
                : error.hint("Closest names: " + String.join(", ", Spelling.closest(typed, valid)) + ".");
    }
}
