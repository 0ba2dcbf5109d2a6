package dev.mullion.connector.jdbc.dialect;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import java.util.UUID;

/** What a database's column holds, which decides how its values are fetched. */
public enum Kind {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOAT,
    DOUBLE,
    TEXT,
    UUID,
    BINARY,
    DATE,
    YEAR,
    TIME,
    /** A date and a time without a zone. */
    WALL_CLOCK,
    INSTANT,
    UNSUPPORTED;

    /** The type in which values are fetched, before a cast makes them {@code wanted}. */
    DataType fetchedAs(DataType wanted, DataType usual) {
        boolean isText = wanted == ScalarType.STRING;
        return switch (this) {
            case BOOLEAN -> ScalarType.BOOLEAN;
            case INTEGER -> ScalarType.BIGINT;
            case DECIMAL -> isText || wanted == ScalarType.DOUBLE || wanted instanceof DecimalType ? wanted : usual;
            case FLOAT -> ScalarType.FLOAT;
            case DOUBLE -> ScalarType.DOUBLE;
            case TEXT, UUID, UNSUPPORTED -> ScalarType.STRING;
            case BINARY -> ScalarType.BINARY;
            case DATE -> isText ? wanted : ScalarType.DATE;
            case YEAR -> wanted == ScalarType.DATE ? wanted : ScalarType.BIGINT;
            case TIME, WALL_CLOCK -> isText ? wanted : ScalarType.TIMESTAMP_NTZ;
            case INSTANT -> ScalarType.TIMESTAMP;
        };
    }
}
