package dev.mullion.planner.catalog;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/** The name of a stored table, view or function, in lower case. */
public record QualifiedName(String database, String name) implements Serializable {
    /** The only catalog. */
    public static final String CATALOG = "spark_catalog";

    public QualifiedName {
        database = database.toLowerCase(Locale.ROOT);
        name = name.toLowerCase(Locale.ROOT);
    }

    public List<String> parts() {
        return List.of(CATALOG, database, name);
    }

    /** A name as SQL writes it, in backquotes where it needs them. */
    public static String quoted(String part) {
        return part.matches("[A-Za-z_]\\w*") ? part : "`" + part.replace("`", "``") + "`";
    }

    @Override
    public String toString() {
        return quoted(database) + "." + quoted(name);
    }
}
