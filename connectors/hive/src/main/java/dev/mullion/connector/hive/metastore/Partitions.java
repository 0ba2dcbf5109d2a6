package dev.mullion.connector.hive.metastore;

import static dev.mullion.connector.hive.table.Records.filesOf;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.connector.hive.table.HiveLocations;
import dev.mullion.connector.hive.table.Parameters;
import dev.mullion.connector.hive.table.Support;
import dev.mullion.connector.hive.table.TableReading;
import dev.mullion.planner.catalog.Partition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** The calls about partitions. They go in batches, so that none outgrows the server's memory or the timeout. */
record Partitions(Connection connection) {
    /** Hive's hive.metastore.batch.retrieve.max. */
    private static final int READ_BATCH = 300;
    /** Spark's spark.sql.addPartitionInBatch.size. */
    private static final int WRITE_BATCH = 100;

    private static final Set<String> WHOLE_TYPES = Set.of("tinyint", "smallint", "int", "bigint");
    private static final short NO_LIMIT = -1;
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /** Empty if the table's partitions are simply its folders. */
    Optional<List<Partition>> of(Table table) {
        if (!new TableReading(table).tracksPartitions()) {
            return Optional.empty();
        }
        List<Partition> partitions = new ArrayList<>();
        for (var record : recordsOf(table, namesOf(table))) {
            Support.requireLike(table, record);
            partitions.add(new Partition(plain(table, requireNonNull(record.getValues())), locationOf(record)));
        }
        return Optional.of(partitions);
    }

    void add(Table table, List<Partition> partitions) {
        var records =
                partitions.stream().map(partition -> recordOf(table, partition)).toList();
        for (var batch : batches(records, WRITE_BATCH)) {
            AddPartitionsRequest request =
                    new AddPartitionsRequest(table.getDbName(), table.getTableName(), batch, /* ifNotExists= */ true);
            request.setNeedResult(false);
            connection.change(client -> client.add_partitions_req(request));
        }
    }

    /** The server leaves the files of an external table. */
    void drop(Table table, List<Partition> partitions) {
        for (var record : storedFor(table, partitions)) {
            connection.change(client -> {
                try {
                    client.drop_partition(
                            table.getDbName(), table.getTableName(), record.getValues(), /* deleteData= */ true);
                } catch (NoSuchObjectException gone) {
                    // Another program has dropped it.
                }
            });
        }
    }

    void forgetStatistics(Table table, List<Partition> partitions) {
        if (!new TableReading(table).tracksPartitions()) {
            return;
        }
        var counted = storedFor(table, partitions);
        counted.removeIf(record -> record.getParameters() == null
                || !record.getParameters().keySet().removeIf(Parameters::isStatistic));
        for (var batch : batches(counted, WRITE_BATCH)) {
            connection.change(client -> client.alter_partitions_with_environment_context(
                    table.getDbName(), table.getTableName(), batch, Tables.withoutStatistics()));
        }
    }

    private List<String> namesOf(Table table) {
        return connection.ask(client -> client.get_partition_names(table.getDbName(), table.getTableName(), NO_LIMIT));
    }

    /** The records of those that the server has, however it spells their values. */
    private List<org.apache.hadoop.hive.metastore.api.Partition> storedFor(Table table, List<Partition> partitions) {
        if (partitions.isEmpty()) {
            return new ArrayList<>();
        }
        Set<Partition> wanted = Set.copyOf(partitions);
        Set<List<@Nullable String>> values =
                partitions.stream().map(Partition::values).collect(Collectors.toSet());
        var records = recordsOf(
                table,
                namesOf(table).stream()
                        .filter(name -> values.contains(plain(table, valuesIn(name))))
                        .toList());
        records.removeIf(record ->
                !wanted.contains(new Partition(plain(table, requireNonNull(record.getValues())), locationOf(record))));
        return records;
    }

    private static List<String> valuesIn(String name) {
        return Stream.of(name.split("/"))
                .map(folder -> FileUtils.unescapePathName(folder.substring(folder.indexOf('=') + 1)))
                .toList();
    }

    private static List<@Nullable String> plain(Table table, List<String> stored) {
        List<@Nullable String> values = new ArrayList<>();
        stored.forEach(value -> values.add(value.equals(NULL) ? null : value));
        return Partition.plain(
                values,
                key -> WHOLE_TYPES.contains(
                        requireNonNull(table.getPartitionKeys()).get(key).getType()));
    }

    private static String locationOf(org.apache.hadoop.hive.metastore.api.Partition record) {
        return HiveLocations.fromHive(requireNonNull(filesOf(record).getLocation()));
    }

    /** The server passes over a name that it does not have. */
    private List<org.apache.hadoop.hive.metastore.api.Partition> recordsOf(Table table, List<String> names) {
        List<org.apache.hadoop.hive.metastore.api.Partition> records = new ArrayList<>();
        for (List<String> batch : batches(names, READ_BATCH)) {
            records.addAll(connection.ask(
                    client -> client.get_partitions_by_names(table.getDbName(), table.getTableName(), batch)));
        }
        return records;
    }

    private static org.apache.hadoop.hive.metastore.api.Partition recordOf(Table table, Partition partition) {
        StorageDescriptor files = filesOf(table).deepCopy();
        files.setLocation(HiveLocations.toHive(partition.location()));
        return new org.apache.hadoop.hive.metastore.api.Partition(
                valuesOf(partition), table.getDbName(), table.getTableName(), 0, 0, files, new HashMap<>());
    }

    private static List<String> valuesOf(Partition partition) {
        if (partition.values().stream().anyMatch(NULL::equals)) {
            throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The text %s cannot be a partition's value, since a Hive Metastore takes it for NULL.", NULL);
        }
        return partition.values().stream()
                .map(value -> value == null ? NULL : value)
                .toList();
    }

    private static <T> List<List<T>> batches(List<T> items, int size) {
        return IntStream.range(0, Math.ceilDiv(items.size(), size))
                .mapToObj(batch -> items.subList(batch * size, Math.min(items.size(), (batch + 1) * size)))
                .toList();
    }
}
