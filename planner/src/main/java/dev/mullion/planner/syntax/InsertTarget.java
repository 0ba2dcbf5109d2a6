package dev.mullion.planner.syntax;

import dev.mullion.columns.error.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where an INSERT puts its rows. */
public sealed interface InsertTarget {
    /**
     * A table or a view of stored data.
     *
     * @param columns those that the query fills; if none is listed, all that have no value in {@code partition}
     * @param byName whether the names of the query's columns say which they fill
     * @param ifAbsent whether nothing is written if the partition exists
     */
    record Table(
            List<String> name,
            boolean overwrite,
            List<Partition> partition,
            List<Expr.Name> columns,
            boolean byName,
            boolean ifAbsent)
            implements InsertTarget {
        public Table(
                List<String> name,
                boolean overwrite,
                List<Partition> partition,
                List<Expr.Name> columns,
                boolean byName) {
            this(name, overwrite, partition, columns, byName, false);
        }
    }

    /** A column in a PARTITION clause. Without a value, the query gives one for each row. */
    record Partition(String column, @Nullable Expr value, Position position) {}

    /** The folder of INSERT OVERWRITE DIRECTORY. The keys of the options are in lower case, {@code path} among them. */
    record Directory(String format, Map<String, String> options) implements InsertTarget {}
}
