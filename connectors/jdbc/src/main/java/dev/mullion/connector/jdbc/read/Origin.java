package dev.mullion.connector.jdbc.read;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.jdbc.database.ColumnNames;
import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.connector.jdbc.database.Link;
import dev.mullion.connector.jdbc.database.Source;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Where rows come from.
 *
 * @param name for plans and errors
 * @param columns as the database has them now
 */
public record Origin(Database database, String name, Source source, List<RemoteColumn> columns, int fetchSize)
        implements Serializable {
    /** Rows in one round trip, unless an option says otherwise. */
    static final int USUAL_FETCH_SIZE = 4096;

    /** A subquery, a call or a join, as opposed to a name. */
    private static final Pattern FROM_CLAUSE = Pattern.compile("(?is)\\(.*|[^;]*(\\(|\\sjoin\\s)[^;]*");

    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"|`[^`]*`");

    /** Asks the database for the columns of a table, or of the SQL that stands in its place. */
    public static Origin of(Database database, String prefix, String table, int fetchSize) {
        boolean isSql = FROM_CLAUSE
                .matcher(QUOTED.matcher(table.strip()).replaceAll(""))
                .matches();
        // The user's SQL may hold anything, passwords of other servers too.
        String name = isSql ? "(query)" : table;
        try (Link link = database.connect()) {
            Source source = new Source(
                    prefix, isSql ? table + "\n" : link.tableName(table).sql());
            return new Origin(
                    database, name, source, link.columns(source), fetchSize > 0 ? fetchSize : USUAL_FETCH_SIZE);
        } catch (SQLException failure) {
            throw database.failure("read " + name, failure);
        }
    }

    /** The columns that the fields name. */
    public List<ReadColumn> columnsOf(StructType schema) {
        return schema.fields().stream()
                .map(field -> new ReadColumn(ColumnNames.find(field.name(), columns, name), field))
                .toList();
    }

    MullionException failure(SQLException failure) {
        return database.failure("read " + name, failure);
    }
}
