package dev.mullion.connector.hive.metastore;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.connector.hive.table.HiveLocations;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.Database;
import dev.mullion.planner.catalog.TableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;

/**
 * The calls about databases.
 *
 * @param warehouse the folder for new databases; blank to leave that to the server
 */
record Databases(Connection connection, String warehouse) {
    private static final String FOLDER_SUFFIX = ".db";

    List<String> names() {
        return Names.sorted(connection.ask(Client::get_all_databases));
    }

    Optional<Database> find(String name) {
        return Optional.of(name)
                .filter(Names::isTakenAsWritten)
                .flatMap(plain -> connection.find(client -> client.get_database(plain)))
                .map(found -> new Database(
                        name,
                        requireNonNullElse(found.getDescription(), ""),
                        HiveLocations.fromHive(requireNonNull(found.getLocationUri())),
                        requireNonNullElse(found.getParameters(), Map.of())));
    }

    private Database get(String name) {
        return find(name).orElseThrow(() -> CatalogErrors.noDatabase(name));
    }

    /** Where its managed tables lie. */
    String locationOf(String name) {
        return requireNonNull(get(name).location());
    }

    void create(Database database) {
        Names.requireStorable(database.name());
        String location = database.location();
        if (location == null && !warehouse.isBlank()) {
            location = TableFiles.get()
                    .pathOf(warehouse)
                    .resolve(database.name() + FOLDER_SUFFIX)
                    .toString();
        }
        var record = new org.apache.hadoop.hive.metastore.api.Database(
                database.name(),
                database.comment(),
                location == null ? null : HiveLocations.toHive(location),
                database.properties());
        record.setOwnerName(Connection.user());
        record.setOwnerType(PrincipalType.USER);
        connection.change(client -> {
            try {
                client.create_database(record);
            } catch (AlreadyExistsException e) {
                throw CatalogErrors.databaseExists(database.name());
            }
        });
    }

    void alter(String name, UnaryOperator<Database> change) {
        Database changed = change.apply(get(name));
        var record = connection.ask(client -> client.get_database(name));
        record.setDescription(changed.comment());
        record.setParameters(changed.properties());
        connection.change(client -> client.alter_database(name, record));
        // A server of version 2.3 passes over the comment without a word.
        if (!get(name).comment().equals(changed.comment())) {
            throw Condition.UNSUPPORTED_FEATURE.error("This Hive Metastore cannot change the comment of a database.");
        }
    }

    /** Its folder goes only if it was made for it and is empty. */
    void dropEmpty(String name) {
        String location = locationOf(name);
        connection.change(client -> {
            try {
                client.drop_database(name, /* deleteData= */ false, /* cascade= */ false);
            } catch (InvalidOperationException e) {
                throw CatalogErrors.databaseNotEmpty(name);
            }
        });
        if (location.startsWith("/") && location.endsWith("/" + name + FOLDER_SUFFIX)) {
            Folders.removeIfEmpty(Path.of(location));
        }
    }
}
