package dev.mullion.connector.jdbc.database;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.error.Condition;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import java.util.List;
import java.util.stream.Stream;

/** Finds a database's columns by the names that a user gives. */
public final class ColumnNames {
    private static final Condition NOT_FOUND = new Condition("COLUMN_NOT_FOUND", "42703");

    private ColumnNames() {}

    /** The column of that name, in another letter case only if no other fits. */
    public static RemoteColumn find(String name, List<RemoteColumn> columns, String table) {
        return Stream.concat(
                        columns.stream().filter(column -> column.name().equals(name)),
                        columns.stream().filter(column -> column.name().equalsIgnoreCase(name)))
                .findFirst()
                .orElseThrow(() -> NOT_FOUND
                        .error("The database's table %s has no column %s.", table, name)
                        .hint(columns.stream().map(RemoteColumn::name).collect(joining(", ", "It has: ", "."))));
    }
}
