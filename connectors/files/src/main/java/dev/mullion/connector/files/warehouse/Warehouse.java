package dev.mullion.connector.files.warehouse;

import static java.util.Objects.requireNonNull;

import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Ids;
import dev.mullion.connector.files.commit.OutputFile;
import dev.mullion.engine.checkpoint.Folders;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogFunction;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Database;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.Partition;
import dev.mullion.planner.catalog.QualifiedName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The embedded metastore. It keeps nothing in memory, so any number of processes can share it. A managed table's partitions
 * are its folders, and an external table's are listed in its entry.
 */
final class Warehouse implements Metastore {
    private final Places places;
    private final Metadata metadata;
    private final OwnedFolders owned;

    Warehouse(Places places) {
        this.places = places;
        metadata = new Metadata(places);
        owned = new OwnedFolders(this, places, metadata);
    }

    @Override
    public List<String> databases() {
        List<String> stored = metadata.read(() -> Places.namesIn(places.databases()));
        return Stream.concat(stored.stream(), Stream.of(Database.DEFAULT))
                .filter(name -> database(name).isPresent())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public Optional<Database> database(String name) {
        return metadata.read(() -> metadata.entry(
                        places.databaseEntry(name), entry -> Entries.database(name, entry, places.usualFolder(name))))
                .or(() -> Optional.of(new Database(
                                Database.DEFAULT,
                                "default database",
                                places.root().toString(),
                                Map.of()))
                        .filter(usual -> usual.name().equals(name)));
    }

    @Override
    public void alterDatabase(String name, UnaryOperator<Database> alteration) {
        metadata.change(change -> {
            Database altered = alteration.apply(database(name).orElseThrow(() -> CatalogErrors.noDatabase(name)));
            // The usual folder is left out, so that the warehouse can be moved.
            String location = folderOf(name).equals(places.usualFolder(name)) ? null : altered.location();
            change.put(
                    places.databaseEntry(name),
                    Entries.of(new Database(name, altered.comment(), location, altered.properties())));
        });
    }

    @Override
    public void createDatabase(Database database) {
        Places.requireStorable(database.name());
        metadata.change(change -> {
            if (database(database.name()).isPresent()) {
                throw CatalogErrors.databaseExists(database.name());
            }
            Disk.makeFolder(
                    database.location() == null
                            ? places.usualFolder(database.name())
                            : Places.local(database.location(), "The LOCATION of a database"));
            change.put(places.databaseEntry(database.name()), Entries.of(database));
        });
    }

    @Override
    public void dropDatabase(String name, boolean cascade) {
        Path folder = folderOf(name);
        metadata.staged(
                stagingParent(name),
                bin -> metadata.change(change -> {
                    List<String> tables = tables(name);
                    if (!cascade && !(tables.isEmpty() && functions(name).isEmpty())) {
                        throw CatalogErrors.databaseNotEmpty(name);
                    }
                    for (Path discarded : owned.of(tables.stream()
                            .map(table -> existing(new QualifiedName(name, table)))
                            .toList())) {
                        change.discard(discarded, bin);
                    }
                    change.remove(places.about(name));
                }));
        if (isUsual(name, folder)) {
            Disk.attempt(folder, () -> Disk.removeUnlessFilled(folder));
        }
    }

    @Override
    public List<String> tables(String database) {
        return metadata.read(() -> Places.namesIn(places.tables(database)));
    }

    @Override
    public Optional<CatalogTable> table(QualifiedName name) {
        return metadata.read(() ->
                metadata.entry(places.tableEntry(name), entry -> Entries.table(name, entry, managedFolder(name))));
    }

    @Override
    public void createTable(CatalogTable definition, boolean replace, Filling fill) {
        QualifiedName name = definition.name();
        Places.requireStorable(name.name());
        CatalogTable table = definition.named(name, Ids.next());
        Path folder = managedFolder(name);
        Path parent = stagingParent(name.database());
        metadata.read(() -> owned.replacedBy(table, replace));
        metadata.staged(parent, staging -> {
            Path staged = staging.resolve("table");
            if (isManaged(table)) {
                OutputFile.writeText(Files.createDirectory(staged).resolve(Places.OWNER), table.id());
                Folders.sync(staged);
            }
            List<Partition> partitions =
                    fill.writeTo(isManaged(table) ? table.with(table.storage().at(staged.toString())) : table);
            metadata.change(change -> {
                if (!managedFolder(name).equals(folder)) {
                    throw CatalogErrors.noDatabase(name.database());
                }
                owned.replacedBy(table, replace).forEach(old -> change.discard(old, staging));
                if (isManaged(table)) {
                    change.move(staged, folder);
                }
                change.put(places.tableEntry(name), Entries.of(table, isManaged(table) ? List.of() : partitions));
            });
        });
    }

    @Override
    public void alterTable(QualifiedName name, UnaryOperator<CatalogTable> alteration) {
        metadata.change(change -> change.put(
                places.tableEntry(name), Entries.of(alteration.apply(existing(name)), listedPartitions(name))));
    }

    @Override
    public void setLocation(QualifiedName name, String location) {
        alterTable(name, table -> table.with(table.storage().at(location)));
    }

    @Override
    public void renameTable(QualifiedName name, QualifiedName newName) {
        Places.requireStorable(newName.name());
        metadata.change(change -> {
            CatalogTable table = existing(name);
            Path folder = managedFolder(newName);
            owned.replacedBy(table.named(newName, table.id()), false);
            for (Path old : owned.movedWith(table)) {
                change.move(old, folder);
            }
            change.move(places.tableEntry(name), places.tableEntry(newName));
        });
    }

    @Override
    public void dropTable(QualifiedName name) {
        metadata.staged(
                stagingParent(name.database()),
                bin -> metadata.change(change -> {
                    owned.of(List.of(existing(name))).forEach(folder -> change.discard(folder, bin));
                    change.remove(places.tableEntry(name));
                }));
    }

    @Override
    public Optional<List<Partition>> partitions(CatalogTable table) {
        return isManaged(table)
                ? Optional.empty()
                : Optional.of(whileUnchanged(table, () -> listedPartitions(table.name())).stream()
                        .map(partition -> partition.plainIn(table))
                        .toList());
    }

    @Override
    public void addPartitions(CatalogTable table, List<Partition> partitions) {
        changePartitions(table, known -> {
            Set<Partition> plain =
                    known.values().stream().map(old -> old.plainIn(table)).collect(Collectors.toSet());
            partitions.stream()
                    .filter(partition -> !plain.contains(partition.plainIn(table)))
                    .forEach(partition -> known.putIfAbsent(partition.values(), partition));
        });
    }

    @Override
    public void dropPartitions(CatalogTable table, List<Partition> partitions) {
        Set<Partition> dropped = Set.copyOf(partitions);
        changePartitions(table, known -> known.values().removeIf(old -> dropped.contains(old.plainIn(table))));
    }

    @Override
    public <T> T whileUnchanged(CatalogTable table, Supplier<T> work) {
        return metadata.readOnce(() -> {
            if (!metadata.entry(places.tableEntry(table.name()), entry -> entry.get("id"))
                    .equals(Optional.of(table.id()))) {
                throw CatalogErrors.CHANGED
                        .error(
                                "The table %s was dropped, renamed or replaced while this statement used it.",
                                table.name())
                        .hint("Run the statement again.");
            }
            return work.get();
        });
    }

    @Override
    public List<String> functions(String database) {
        return metadata.read(() -> Places.namesIn(places.functions(database)));
    }

    @Override
    public Optional<CatalogFunction> function(QualifiedName name) {
        return metadata.read(() -> metadata.entry(places.functionEntry(name), entry -> Entries.function(name, entry)));
    }

    @Override
    public void createFunction(CatalogFunction function, boolean replace) {
        QualifiedName name = function.name();
        Places.requireStorable(name.name());
        metadata.change(change -> {
            if (database(name.database()).isEmpty()) {
                throw CatalogErrors.noDatabase(name.database());
            }
            if (!replace && function(name).isPresent()) {
                throw CatalogErrors.functionExists(name);
            }
            change.put(places.functionEntry(name), Entries.of(function));
        });
    }

    @Override
    public void dropFunction(QualifiedName name) {
        metadata.change(change -> change.remove(places.functionEntry(name)));
    }

    private void changePartitions(CatalogTable table, Consumer<Map<List<@Nullable String>, Partition>> edit) {
        metadata.change(change -> {
            Map<List<@Nullable String>, Partition> known = new LinkedHashMap<>();
            whileUnchanged(table, () -> listedPartitions(table.name()))
                    .forEach(partition -> known.put(partition.values(), partition));
            edit.accept(known);
            change.put(
                    places.tableEntry(table.name()), Entries.of(existing(table.name()), List.copyOf(known.values())));
        });
    }

    private List<Partition> listedPartitions(QualifiedName name) {
        return metadata.read(() ->
                metadata.entry(places.tableEntry(name), Entries::partitions).orElse(List.of()));
    }

    private CatalogTable existing(QualifiedName name) {
        return table(name).orElseThrow(() -> CatalogErrors.noTable(name));
    }

    Path folderOf(String database) {
        return Places.local(
                requireNonNull(database(database)
                        .orElseThrow(() -> CatalogErrors.noDatabase(database))
                        .location()),
                "The LOCATION of a database");
    }

    Path managedFolder(QualifiedName name) {
        return folderOf(name.database()).resolve(Places.escape(name.name()));
    }

    /** A folder on the disk of the database's tables, which if possible outlasts the database. */
    private Path stagingParent(String database) {
        Path folder = folderOf(database);
        return isUsual(database, folder) ? places.root() : folder;
    }

    private boolean isUsual(String database, Path folder) {
        return folder.equals(places.usualFolder(database)) && !Files.isSymbolicLink(folder);
    }

    static boolean isManaged(CatalogTable table) {
        return table.content() instanceof CatalogTable.Storage storage && storage.managed();
    }
}
