package dev.mullion.connector.hive.metastore;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mullion.connector.hive.table.HiveLocations;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogFunction;
import dev.mullion.planner.catalog.QualifiedName;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;

/** The calls about functions. */
record Functions(Connection connection) {
    List<String> names(String database) {
        return Names.sorted(connection.ask(client -> client.get_functions(database, "*")));
    }

    Optional<CatalogFunction> find(QualifiedName name) {
        if (!Names.isTakenAsWritten(name)) {
            return Optional.empty();
        }
        return connection
                .find(client -> client.get_function(name.database(), name.name()))
                .map(found -> new CatalogFunction(name, requireNonNull(found.getClassName()), jarsOf(found)));
    }

    void create(CatalogFunction function, boolean replace) {
        QualifiedName name = function.name();
        Names.requireStorable(name.name());
        Function record = new Function(
                name.name(),
                name.database(),
                function.className(),
                Connection.user(),
                PrincipalType.USER,
                (int) Instant.now().getEpochSecond(),
                FunctionType.JAVA,
                function.jars().stream()
                        .map(jar -> new ResourceUri(ResourceType.JAR, HiveLocations.toHive(jar)))
                        .toList());
        if (replace && find(name).isPresent()) {
            connection.change(client -> client.alter_function(name.database(), name.name(), record));
            return;
        }
        connection.change(client -> {
            try {
                client.create_function(record);
            } catch (AlreadyExistsException e) {
                throw CatalogErrors.functionExists(name);
            }
        });
    }

    void drop(QualifiedName name) {
        connection.change(client -> client.drop_function(name.database(), name.name()));
    }

    private static List<String> jarsOf(Function function) {
        return requireNonNullElse(function.getResourceUris(), List.<ResourceUri>of()).stream()
                .filter(resource -> resource.getResourceType() == ResourceType.JAR)
                .map(jar -> HiveLocations.fromHive(requireNonNull(jar.getUri())))
                .toList();
    }
}
