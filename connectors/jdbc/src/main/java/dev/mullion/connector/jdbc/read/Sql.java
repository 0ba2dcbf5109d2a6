package dev.mullion.connector.jdbc.read;

import static java.util.stream.Collectors.joining;

import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import java.io.Serializable;
import java.util.List;

/** SQL text, with a value for each of its parameters. */
record Sql(String text, List<Parameter> parameters) implements Serializable {
    /** One of {@link JavaValues}, and the column that it is compared with. */
    record Parameter(RemoteColumn column, Object value) implements Serializable {}

    static Sql of(String text) {
        return new Sql(text, List.of());
    }

    static Sql join(String separator, List<Sql> parts) {
        return new Sql(
                parts.stream().map(Sql::text).collect(joining(separator)),
                parts.stream().flatMap(part -> part.parameters.stream()).toList());
    }

    static Sql and(List<Sql> conditions) {
        return connect(" AND ", conditions);
    }

    static Sql or(List<Sql> conditions) {
        return connect(" OR ", conditions);
    }

    private static Sql connect(String word, List<Sql> conditions) {
        return conditions.size() == 1
                ? conditions.getFirst()
                : join(word, conditions).between("(", ")");
    }

    Sql between(String before, String after) {
        return new Sql(before + text + after, parameters);
    }
}
