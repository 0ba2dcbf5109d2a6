package dev.mullion.connector.jdbc.database;

import dev.mullion.connector.jdbc.dialect.TableName;
import java.io.Serializable;

/**
 * What a query selects from.
 *
 * @param prefix the user's SQL that stands before SELECT
 */
public record Source(String prefix, String from) implements Serializable {
    public static Source of(TableName table) {
        return new Source("", table.sql());
    }

    public String select(String items) {
        return prefix + "SELECT " + items + " FROM " + from;
    }
}
