package dev.mullion.planner.syntax;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column of a stored table or view.
 *
 * @param length for a STRING that is declared as CHAR or VARCHAR
 * @param defaultValue the SQL text of what an INSERT that leaves the column out puts there
 */
public record CatalogColumn(
        String name,
        DataType type,
        boolean nullable,
        @Nullable String comment,
        @Nullable Length length,
        @Nullable String defaultValue)
        implements Serializable {
    /** The most characters in a value. CHAR pads shorter ones with spaces. */
    public record Length(int characters, boolean padded) implements Serializable {}

    public CatalogColumn(String name, DataType type, @Nullable String comment) {
        this(name, type, true, comment, null, null);
    }

    public CatalogColumn withComment(@Nullable String other) {
        return new CatalogColumn(name, type, nullable, other, length, defaultValue);
    }

    public CatalogColumn withDefault(@Nullable String sql) {
        return new CatalogColumn(name, type, nullable, comment, length, sql);
    }

    public Field field() {
        return new Field(name, type, nullable);
    }

    /** The type as DESCRIBE shows it. */
    public String typeName() {
        return length == null ? type.simpleName() : (length.padded ? "char(" : "varchar(") + length.characters + ")";
    }
}
