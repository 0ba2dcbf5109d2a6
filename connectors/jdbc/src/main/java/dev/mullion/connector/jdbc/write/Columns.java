package dev.mullion.connector.jdbc.write;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.BoxedRows;
import dev.mullion.connector.jdbc.database.ColumnNames;
import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.connector.jdbc.database.Link;
import dev.mullion.connector.jdbc.database.Source;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import dev.mullion.connector.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** Columns of a database's table with the types of the values that they get, and the statements that write them. */
record Columns(Database database, TableName table, List<RemoteColumn> remote, List<DataType> types) {
    /** Those that the fields name. */
    static Columns of(StructType schema, TableName table, Database database, Link link) throws SQLException {
        List<RemoteColumn> all = link.columns(Source.of(table));
        List<RemoteColumn> named = schema.names().stream()
                .map(name -> ColumnNames.find(name, all, table.name()))
                .toList();
        return new Columns(database, table, named, schema.types());
    }

    static void requireStorable(StructType schema, Database database) {
        for (Field field : schema.fields()) {
            if (!database.dialect().stores(field.type())) {
                throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE
                        .error(
                                "%s cannot store the column %s, of type %s.",
                                database, field.name(), field.type().sql())
                        .hint("Cast it, or write it with to_json.");
            }
        }
    }

    Columns at(List<Integer> positions) {
        return new Columns(database, table, BoxedRows.pick(remote, positions), BoxedRows.pick(types, positions));
    }

    String insert() {
        return remote.stream()
                        .map(RemoteColumn::quoted)
                        .collect(joining(", ", "INSERT INTO " + table.sql() + " (", ")"))
                + IntStream.range(0, remote.size()).mapToObj(this::parameter).collect(joining(", ", " VALUES (", ")"));
    }

    /** Such as {@code a = ?, b = ?}. */
    String equalities(String separator) {
        return IntStream.range(0, remote.size())
                .mapToObj(index -> remote.get(index).quoted() + " = " + parameter(index))
                .collect(joining(separator));
    }

    private String parameter(int index) {
        return database.dialect().parameter(remote.get(index), types.get(index));
    }
}
