package dev.mullion.connector.files.warehouse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.connector.files.StoredFolder;
import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.engine.checkpoint.Folders;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.QualifiedName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says which folders a change may move or remove, so that it loses no files but those of its own tables. */
record OwnedFolders(Warehouse warehouse, Places places, Metadata metadata) {
    /** Checks that a new table can be stored, and gives the folder that has to make way for it, if any. */
    @CanIgnoreReturnValue
    List<Path> replacedBy(CatalogTable table, boolean replace) throws IOException {
        Optional<CatalogTable> old = warehouse.table(table.name());
        if (old.isPresent() && (!replace || old.get().isView() != table.isView())) {
            throw CatalogErrors.tableExists(table.name());
        }
        List<Path> replaced = of(old.stream().toList());
        requireOutside(table, replaced);
        Path folder = warehouse.managedFolder(table.name());
        if (Warehouse.isManaged(table) && replaced.isEmpty() && !Places.isVacant(folder)) {
            throw Condition.LOCATION_ALREADY_EXISTS
                    .error("The table %s cannot have the folder %s, which holds other files.", table.name(), folder)
                    .hint("Move them away, or give it as the LOCATION of an external table.");
        }
        return replaced;
    }

    /** The table's folder, if it has one to take along to a new name. */
    List<Path> movedWith(CatalogTable table) throws IOException {
        Path folder = warehouse.managedFolder(table.name());
        List<Path> owned = of(List.of(table));
        if (Warehouse.isManaged(table) && owned.isEmpty() && !Places.isVacant(folder)) {
            throw Condition.LOCATION_ALREADY_EXISTS.error(
                    "%s lacks the file %s that marks it as the table's own, so it is not moved.", folder, Places.OWNER);
        }
        return owned;
    }

    /** The folders that belong to these tables, and that hold nothing of an external table or of a database. */
    List<Path> of(List<CatalogTable> tables) throws IOException {
        List<Path> folders = new ArrayList<>();
        for (CatalogTable table : tables) {
            Path owner = warehouse.managedFolder(table.name()).resolve(Places.OWNER);
            if (Warehouse.isManaged(table)
                    && Files.exists(owner)
                    && Folders.shortText(owner).equals(table.id())) {
                folders.add(warehouse.managedFolder(table.name()));
            }
        }
        for (String database : folders.isEmpty() ? List.<String>of() : warehouse.databases()) {
            requireOutside("the database " + database, warehouse.folderOf(database), folders);
            for (String name : warehouse.tables(database)) {
                requireOutside(new QualifiedName(database, name), folders);
            }
        }
        return folders;
    }

    private void requireOutside(QualifiedName name, List<Path> folders) throws IOException {
        Path file = places.tableEntry(name);
        // The private entries of other users are those of tables in a database server.
        List<String> locations =
                Files.isReadable(file) ? metadata.entry(file, Entry::locations).orElse(List.of()) : List.of();
        for (String location : locations) {
            requireOutside("the external table " + name, StoredFolder.pathOf(location), folders);
        }
    }

    private static void requireOutside(CatalogTable table, List<Path> folders) throws IOException {
        if (table.content() instanceof CatalogTable.Storage storage
                && !storage.managed()
                && storage.location() != null) {
            requireOutside("the external table " + table.name(), StoredFolder.pathOf(storage.location()), folders);
        }
    }

    private static void requireOutside(String user, Path path, List<Path> folders) throws IOException {
        for (Path folder : folders) {
            if (!RemotePath.isRemote(path)
                    && Files.exists(path)
                    && path.toRealPath().startsWith(folder.toRealPath())) {
                throw Condition.LOCATION_ALREADY_EXISTS
                        .error("The folder %s would go, but %s has its files there.", folder, user)
                        .hint("Drop that first.");
            }
        }
    }
}
