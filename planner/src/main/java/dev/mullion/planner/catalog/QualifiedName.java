package dev.mullion.planner.catalog;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Backquotes;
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

    /** The name that up to three parts stand for, where {@code database} is the current one. */
    public static QualifiedName of(List<String> parts, String database) {
        if (parts.size() > 3 || (parts.size() == 3 && !parts.getFirst().equalsIgnoreCase(CATALOG))) {
            throw new Condition("REQUIRES_SINGLE_PART_NAMESPACE", "42K05")
                    .error(
                            "%s is not a database: the only catalog is %s.",
                            String.join(".", parts.subList(0, parts.size() - 1)), CATALOG);
        }
        return new QualifiedName(parts.size() == 1 ? database : parts.get(parts.size() - 2), parts.getLast());
    }

    public List<String> parts() {
        return List.of(CATALOG, database, name);
    }

    /** A name as SQL writes it, in backquotes where it needs them. */
    public static String quoted(String part) {
        return part.equalsIgnoreCase("not") ? Backquotes.around(part) : Backquotes.ifNeeded(part);
    }

    @Override
    public String toString() {
        return quoted(database) + "." + quoted(name);
    }
}
