package dev.mullion.connector.jdbc.read;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.connector.jdbc.dialect.Kind;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import java.io.Serializable;

/** A database's column, and the field that a query sees it as. */
public record ReadColumn(RemoteColumn remote, Field field) implements Serializable {
    private static final Condition UNSUPPORTED = new Condition("UNRECOGNIZED_SQL_TYPE", "42704");

    public ReadColumn {
        if (remote.kind() == Kind.UNSUPPORTED && field.type() != ScalarType.STRING) {
            throw unsupported(remote);
        }
    }

    public static MullionException unsupported(RemoteColumn column) {
        return UNSUPPORTED
                .error(
                        "The column %s has the database's type %s, which is not supported.",
                        column.name(), column.reported().typeName())
                .hint("Declare it as STRING, or cast it in the option 'query'.");
    }

    DataType fetchedAs() {
        return remote.fetchedAs(field.type());
    }
}
