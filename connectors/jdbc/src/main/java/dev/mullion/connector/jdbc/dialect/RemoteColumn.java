package dev.mullion.connector.jdbc.dialect;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column as the database has it.
 *
 * @param kind of the values, or of an array's elements
 * @param type as Spark maps it
 * @param comparison null if the database might not find a value that a query here would match
 */
public record RemoteColumn(
        Reported reported,
        Kind kind,
        DataType type,
        @Nullable Comparison comparison) implements Serializable {
    /**
     * What the driver says of a column.
     *
     * @param sqlType one of {@link java.sql.Types}
     * @param typeName in lower case
     */
    public record Reported(
            String name, String quoted, int sqlType, String typeName, int precision, int scale, boolean signed)
            implements Serializable {}

    /**
     * The SQL on the two sides of a comparison with a value.
     *
     * @param slack by how many microseconds the database's reading of a timestamp may differ from ours
     */
    public record Comparison(String column, String parameter, long slack) implements Serializable {}

    static RemoteColumn comparable(Reported reported, Kind kind, DataType type) {
        return new RemoteColumn(reported, kind, type, new Comparison(reported.quoted, "?", 0));
    }

    static RemoteColumn opaque(Reported reported, Kind kind, DataType type) {
        return new RemoteColumn(reported, kind, type, null);
    }

    RemoteColumn comparedBy(@Nullable Comparison other) {
        return new RemoteColumn(reported, kind, type, other);
    }

    public String name() {
        return reported.name;
    }

    public String quoted() {
        return reported.quoted;
    }

    /** The type in which values are fetched, before a cast makes them {@code wanted}. */
    public DataType fetchedAs(DataType wanted) {
        if (!(type instanceof ArrayType array)) {
            return kind.fetchedAs(wanted, type);
        }
        return wanted instanceof ArrayType ? elementsFetchedAs(wanted, array) : ScalarType.STRING;
    }

    private DataType elementsFetchedAs(DataType wanted, DataType usual) {
        if (usual instanceof ArrayType array) {
            return elementsFetchedAs(wanted, array.element());
        }
        return wanted instanceof ArrayType array
                ? new ArrayType(elementsFetchedAs(array.element(), usual), true)
                : kind.fetchedAs(wanted, usual);
    }
}
