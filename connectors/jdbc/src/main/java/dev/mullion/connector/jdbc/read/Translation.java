package dev.mullion.connector.jdbc.read;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A condition in the database's SQL that holds wherever one of the query does.
 *
 * @param isExact whether it is also false and NULL for the same rows
 */
record Translation(Sql sql, boolean isExact) {
    /** A part that has no translation is left out. */
    static Optional<Translation> allOf(List<Optional<Translation>> parts) {
        List<Translation> found = parts.stream().flatMap(Optional::stream).toList();
        return found.isEmpty() ? Optional.empty() : Optional.of(connect(found, Sql::and, parts.size()));
    }

    static Optional<Translation> anyOf(List<Optional<Translation>> parts) {
        List<Translation> found = parts.stream().flatMap(Optional::stream).toList();
        return found.size() < parts.size() ? Optional.empty() : Optional.of(connect(found, Sql::or, parts.size()));
    }

    private static Translation connect(List<Translation> found, Function<List<Sql>, Sql> word, int parts) {
        return new Translation(
                word.apply(found.stream().map(Translation::sql).toList()),
                found.size() == parts && found.stream().allMatch(Translation::isExact));
    }

    Translation inexact() {
        return new Translation(sql, false);
    }
}
