package dev.mullion.connector.hive.metastore;

import static dev.mullion.connector.hive.table.Records.filesOf;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.connector.hive.table.TableReading;
import dev.mullion.connector.hive.table.TableWriting;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.TableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Creates or replaces one table or view. The metastore has no transaction that spans calls, so a table is filled under a
 * draft's name and then renamed: no program sees it with only some of its rows or partitions.
 */
record TableCreation(Tables tables, Partitions partitions, CatalogTable table) {
    void run(boolean replace, Metastore.Filling fill) {
        QualifiedName name = table.name();
        Names.requireStorable(name.name());
        Optional<Table> old = tables.find(name);
        if (old.isPresent() && (!replace || new TableReading(old.get()).isView() != table.isView())) {
            throw CatalogErrors.tableExists(name);
        }
        if (table.isView()) {
            createView(old.isPresent());
            return;
        }
        old.ifPresent(this::requireOutside);
        if (hasOwnFolder() && !old.map(tables::isInUsualFolder).orElse(false)) {
            tables.clearFolder(name);
        }
        if (old.isEmpty() && fill == Metastore.Filling.NONE) {
            register(name);
        } else {
            createThroughDraft(old.isPresent(), fill);
        }
    }

    private void createView(boolean replaces) {
        if (replaces) {
            tables.alter(table.name(), old -> table);
        } else {
            tables.create(TableWriting.create(table, Connection.user()));
        }
    }

    private void createThroughDraft(boolean replaces, Metastore.Filling fill) {
        QualifiedName draft = spareName("unfinished");
        register(draft);
        try {
            List<Partition> filled = fill.writeTo(
                    table.storage().managed()
                            ? table.with(
                                    table.storage().at(tables.folderOf(draft).toString()))
                            : table);
            partitions.add(tables.get(draft), filled);
            if (replaces) {
                swapIn(draft);
            } else {
                takeName(draft);
            }
        } catch (RuntimeException failure) {
            undo(failure, () -> tables.find(draft).ifPresent(left -> tables.drop(draft)));
            throw failure;
        }
    }

    private void swapIn(QualifiedName draft) {
        QualifiedName replaced = spareName("replaced");
        tables.rename(table.name(), replaced);
        try {
            takeName(draft);
        } catch (RuntimeException failure) {
            undo(failure, () -> tables.rename(replaced, table.name()));
            throw failure;
        }
        tables.drop(replaced);
    }

    private void takeName(QualifiedName draft) {
        if (tables.find(table.name()).isPresent()) {
            throw CatalogErrors.tableExists(table.name());
        }
        tables.rename(draft, table.name());
    }

    private void register(QualifiedName name) {
        Table record = TableWriting.create(table, Connection.user());
        record.setTableName(name.name());
        if (hasOwnFolder()) {
            TableWriting.place(record, tables.folderOf(name).toString());
        }
        tables.create(record);
    }

    /** The server gives a folder even to a table whose rows are not files. */
    private boolean hasOwnFolder() {
        return table.storage().managed() || table.storage().location() == null;
    }

    private void requireOutside(Table old) {
        String location = table.storage().location();
        if (location != null && new TableReading(old).isManaged()) {
            Path folder = TableFiles.get().pathOf(requireNonNull(filesOf(old).getLocation()));
            if (Folders.holds(folder, TableFiles.get().pathOf(location))) {
                throw Condition.LOCATION_ALREADY_EXISTS.error(
                        "The folder %s goes with the table that is replaced, so it cannot hold the new one's files.",
                        folder);
            }
        }
    }

    private QualifiedName spareName(String state) {
        return new QualifiedName(
                table.name().database(),
                "mullion_" + state + "_" + UUID.randomUUID().toString().replace("-", ""));
    }

    private static void undo(RuntimeException failure, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException also) {
            failure.addSuppressed(also);
        }
    }
}
