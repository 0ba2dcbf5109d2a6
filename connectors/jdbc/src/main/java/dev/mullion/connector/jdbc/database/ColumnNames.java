package dev.mullion.connector.jdbc.database;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.error.Condition;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a database's columns by the names that a user gives. */
public final class ColumnNames {
    private static final int POSTGRES_NAME_BYTES = 63;

    private ColumnNames() {}

    /** The column of that name, in another letter case or cut short only if no other fits. */
    public static RemoteColumn find(String name, List<RemoteColumn> columns, String table) {
        return Stream.<Predicate<String>>of(name::equals, name::equalsIgnoreCase, asPostgresKeepsIt(name)::equals)
                .flatMap(fits -> columns.stream().filter(column -> fits.test(column.name())))
                .findFirst()
                .orElseThrow(() -> Condition.COLUMN_NOT_FOUND
                        .error("The database's table %s has no column %s.", table, name)
                        .hint(columns.stream().map(RemoteColumn::name).collect(joining(", ", "It has: ", "."))));
    }

    /** The whole characters that fit. */
    private static String asPostgresKeepsIt(String name) {
        CharBuffer characters = CharBuffer.wrap(name);
        StandardCharsets.UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(POSTGRES_NAME_BYTES), true);
        return name.substring(0, characters.position());
    }
}
