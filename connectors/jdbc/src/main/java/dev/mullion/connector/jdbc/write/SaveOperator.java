package dev.mullion.connector.jdbc.write;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BoxedRows;
import dev.mullion.connector.jdbc.database.Link;
import dev.mullion.connector.jdbc.dialect.Dialect;
import dev.mullion.connector.jdbc.dialect.TableName;
import dev.mullion.engine.sink.SinkOperator;
import dev.mullion.planner.catalog.SaveMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link SavedTable} in one transaction. Readers see the old rows until it commits, the write's own query among
 * them. A table is replaced by filling a new one under another name and then swapping the two.
 */
final class SaveOperator extends SinkOperator {
    private static final Condition CANNOT_OVERWRITE = Condition.UNSUPPORTED_FEATURE.sub("TABLE_OPERATION");

    private final SavedTable target;
    private final List<DataType> types;
    private @Nullable Link link;
    private @Nullable Begun begun;

    /** A table that this write has made and that a rollback would leave behind. */
    private @Nullable TableName leftover;

    /** The rows go to {@code filled}, which is {@code table} or will take its name. */
    private record Begun(Link link, TableName table, TableName filled, boolean existed, RowStatement insert) {}

    SaveOperator(SavedTable target) {
        this.target = target;
        types = target.definition().schema().types();
    }

    @Override
    public void push(int input, Batch batch) {
        try {
            RowStatement insert = begun().insert;
            for (int row = 0; row < batch.size(); row++) {
                insert.add(BoxedRows.get(batch, row, types));
            }
        } catch (SQLException failure) {
            throw target.failure(failure);
        }
    }

    @Override
    public void endOfInput(int input) {
        try {
            Begun write = begun();
            write.insert.send();
            write.insert.close();
            if (!write.filled.equals(write.table)) {
                swap(write);
            }
            commit(write.link);
        } catch (SQLException failure) {
            throw target.failure(failure);
        }
    }

    private void commit(Link open) {
        try {
            open.connection().commit();
        } catch (SQLException failure) {
            throw open.isBroken()
                    ? target.database().inDoubt("write " + target.name(), failure)
                    : target.failure(failure);
        }
    }

    private Begun begun() throws SQLException {
        if (begun == null) {
            link = target.database().connect();
            begun = begin(link);
        }
        return begun;
    }

    private Begun begin(Link open) throws SQLException {
        Connection connection = open.connection();
        TableName table = open.tableName(target.name());
        boolean exists = open.exists(table);
        boolean overwrites = exists && target.mode() == SaveMode.OVERWRITE;
        if (overwrites) {
            requireReplaceable(table, open);
        } else if (exists && target.mode() != SaveMode.APPEND) {
            throw Condition.TABLE_OR_VIEW_ALREADY_EXISTS
                    .error("The table %s already exists at %s.", target.name(), target.database())
                    .hint("Set the mode to append, overwrite or ignore.");
        }
        if (target.isolation() != Connection.TRANSACTION_NONE) {
            connection.setTransactionIsolation(target.isolation());
        }
        connection.setAutoCommit(false);
        TableName filled = table;
        if (overwrites && target.truncates()) {
            // TRUNCATE cannot be rolled back in MySQL, and in PostgreSQL it would lock out the write's own query.
            open.execute("DELETE FROM " + table.sql());
        } else if (overwrites || !exists) {
            boolean createsAtOnce = connection.getMetaData().dataDefinitionCausesTransactionCommit();
            filled = exists || createsAtOnce ? aside(table, "new") : table;
            target.definition().create(filled, open);
            leftover = createsAtOnce ? filled : null;
        }
        Columns columns = Columns.of(target.definition().schema(), filled, target.database(), open);
        return new Begun(
                open, table, filled, exists, new RowStatement(open, columns.insert(), columns, target.batchSize()));
    }

    private void requireReplaceable(TableName table, Link open) throws SQLException {
        Dialect dialect = open.dialect();
        Set<String> referring = dialect.referringTables(table, open.connection());
        if (!referring.isEmpty()) {
            throw CANNOT_OVERWRITE.error(
                    "%s cannot be overwritten, because foreign keys of %s refer to it.",
                    target.name(), String.join(", ", referring));
        }
        if (dialect.isView(table, open.connection())) {
            throw CANNOT_OVERWRITE.error("%s cannot be overwritten, because it is a view.", target.name());
        }
        if (target.truncates() && !dialect.rollsBack(table, open.connection())) {
            throw CANNOT_OVERWRITE
                    .error("%s has no transactions, so a failed write would leave it empty.", target.name())
                    .hint("Overwrite it without the option truncate.");
        }
    }

    private void swap(Begun write) throws SQLException {
        TableName old = aside(write.table, "old");
        Dialect.Renaming publish = new Dialect.Renaming(write.filled, write.table);
        List<Dialect.Renaming> renamings =
                write.existed ? List.of(new Dialect.Renaming(write.table, old), publish) : List.of(publish);
        for (String statement : write.link.dialect().rename(renamings)) {
            write.link.execute(statement);
        }
        leftover = null;
        if (write.existed) {
            write.link.execute("DROP TABLE " + old.sql());
        }
    }

    /** The name has under 31 characters, which every database takes. */
    private static TableName aside(TableName table, String role) {
        return table.sibling(
                "mullion_" + role + "_" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits()));
    }

    @Override
    public void close() {
        if (link != null) {
            link.close();
        }
        if (leftover != null) {
            try (Link other = target.database().connect()) {
                other.execute("DROP TABLE " + leftover.sql());
            } catch (SQLException | MullionException unreachable) {
                // The write has failed already, and its own error says more.
            }
        }
    }
}
