package dev.mullion.connector.hive.metastore;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.QualifiedName;
import java.util.List;
import java.util.Locale;

/** The metastore's rules for names. */
final class Names {
    /** What all versions have room for. */
    private static final int MAX_LENGTH = 128;

    private Names() {}

    /** The server would also take a slash, and make folders of the parts. */
    static void requireStorable(String name) {
        if (!name.matches("\\w{1," + MAX_LENGTH + "}")) {
            throw Condition.INVALID_SCHEMA_OR_RELATION_NAME.error(
                    "%s cannot be a name in a Hive Metastore, which takes up to %d ASCII letters, digits and underscores.",
                    QualifiedName.quoted(name), MAX_LENGTH);
        }
    }

    /** The server trims a name, and from version 3 on reads {@code @a#b} as a catalog and a database. */
    static boolean isTakenAsWritten(String name) {
        return !name.isEmpty() && name.equals(name.trim()) && !name.startsWith("@");
    }

    static boolean isTakenAsWritten(QualifiedName name) {
        return isTakenAsWritten(name.database()) && isTakenAsWritten(name.name());
    }

    static List<String> sorted(List<String> names) {
        return names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .sorted()
                .toList();
    }
}
