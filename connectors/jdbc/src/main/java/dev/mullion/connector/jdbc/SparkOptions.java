package dev.mullion.connector.jdbc;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.jdbc.database.ColumnNames;
import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.connector.jdbc.dialect.Kind;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import dev.mullion.connector.jdbc.read.JdbcTable;
import dev.mullion.connector.jdbc.read.Origin;
import dev.mullion.connector.jdbc.read.Partitions;
import dev.mullion.connector.jdbc.read.ReadColumn;
import dev.mullion.connector.jdbc.write.NewTable;
import dev.mullion.connector.jdbc.write.SavedTable;
import dev.mullion.engine.source.LookupTable;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.catalog.WriteSpec;
import dev.mullion.planner.parser.SqlParser;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options of the format {@code jdbc}. Those that Spark does not know go to the driver. */
final class SparkOptions {
    /** The conditions of {@code DataFrameReader.jdbc}, with {@link TableSpec#PATH_SEPARATOR} between them. */
    private static final String PREDICATES = "predicates";

    private static final List<String> RANGES = List.of("partitionColumn", "lowerBound", "upperBound");
    private static final List<String> UNSUPPORTED = List.of("keytab", "principal", "connectionProvider", "hint");

    /** The last ones only concern what is never pushed down. */
    private static final Pattern OWN = Pattern.compile(
            "(?i)url|dbtable|query|prepareQuery|driver|partitionColumn|lowerBound|upperBound|numPartitions|predicates"
                    + "|queryTimeout|fetchsize|batchsize|isolationLevel|sessionInitStatement|truncate|cascadeTruncate"
                    + "|createTableOptions|createTableColumnTypes|customSchema|preferTimestampNTZ"
                    + "|pushDown(Predicate|Limit|Offset|Aggregate|TableSample|Join)");

    private static final Map<String, Integer> ISOLATION_LEVELS = Map.of(
            "none", Connection.TRANSACTION_NONE,
            "read_uncommitted", Connection.TRANSACTION_READ_UNCOMMITTED,
            "read_committed", Connection.TRANSACTION_READ_COMMITTED,
            "repeatable_read", Connection.TRANSACTION_REPEATABLE_READ,
            "serializable", Connection.TRANSACTION_SERIALIZABLE);

    private final ConnectorOptions options;
    private final Database database;

    SparkOptions(Map<String, String> given, Settings settings) {
        options = new ConnectorOptions(
                new ConnectorSpec("USING jdbc", "jdbc", given, new StructType(), List.of()), given.keySet());
        for (String key : UNSUPPORTED) {
            if (options.has(key)) {
                throw Condition.UNSUPPORTED_FEATURE.error("The option '%s' of jdbc is not supported.", key);
            }
        }
        if (options.has("dbtable") == options.has("query")) {
            throw Condition.INVALID_OPTIONS.error("The format jdbc needs either the option 'dbtable' or 'query'.");
        }
        Map<String, String> properties = new HashMap<>(given);
        properties.keySet().removeIf(OWN.asMatchPredicate());
        Database.Conduct conduct =
                new Database.Conduct(number("queryTimeout", 0, 0), options.text("sessionInitStatement"));
        database = new Database(options.required("url"), properties, options.text("driver"), conduct, settings);
    }

    Table read(@Nullable StructType declared) {
        String table = options.has("query")
                ? "(" + options.required("query").replaceFirst("[;\\s]+$", "") + "\n) mullion_query"
                : options.required("dbtable");
        // Programs for MySQL's driver ask for streaming with the least integer.
        int fetchSize = number("fetchsize", 0, Integer.MIN_VALUE);
        Origin origin = Origin.of(database, text("prepareQuery") + "\n", table, fetchSize);
        List<ReadColumn> columns = origin.columnsOf(declared != null ? declared : schema(origin));
        return new JdbcTable(new JdbcTable.Reading(
                origin,
                columns,
                partitions(origin),
                new JdbcTable.Pushing(options.isOn("pushDownPredicate"), options.isOn("pushDownLimit")),
                LookupTable.Caching.NONE,
                FlinkTable.USUAL_RETRIES));
    }

    private StructType schema(Origin origin) {
        Map<RemoteColumn, DataType> custom = new HashMap<>();
        if (!text("customSchema").isBlank()) {
            origin.columnsOf(SqlParser.parseSchema(text("customSchema")))
                    .forEach(
                            column -> custom.put(column.remote(), column.field().type()));
        }
        Set<String> names = new HashSet<>();
        List<Field> fields = new ArrayList<>();
        for (RemoteColumn column : origin.columns()) {
            if (!names.add(column.name())) {
                throw Condition.COLUMN_ALREADY_EXISTS.error("The query gives two columns named %s.", column.name());
            }
            if (column.kind() == Kind.UNSUPPORTED && !custom.containsKey(column)) {
                throw ReadColumn.unsupported(column);
            }
            fields.add(new Field(column.name(), custom.getOrDefault(column, usualType(column)), true));
        }
        return new StructType(fields);
    }

    private DataType usualType(RemoteColumn column) {
        boolean hasNoZone = column.kind() == Kind.WALL_CLOCK || column.kind() == Kind.TIME;
        // Such a column is fetched as TIMESTAMP_NTZ.
        return hasNoZone && options.flag("preferTimestampNTZ") ? column.fetchedAs(column.type()) : column.type();
    }

    private Partitions partitions(Origin origin) {
        if (options.has(PREDICATES)) {
            return Partitions.of(List.of(options.required(PREDICATES).split(TableSpec.PATH_SEPARATOR)));
        }
        if (RANGES.stream().noneMatch(options::has)) {
            return Partitions.NONE;
        }
        options.required("numPartitions");
        String name = options.required("partitionColumn").replaceFirst("^([\"`])(.+)\\1$", "$2");
        RemoteColumn column = ColumnNames.find(name, origin.columns(), origin.name());
        return Partitions.of(
                column,
                new Partitions.Bounds(options.required("lowerBound"), options.required("upperBound"), false),
                (int) options.wholeNumber("numPartitions", 1, 1, Partitions.MAX_COUNT),
                database);
    }

    TargetTable write(WriteSpec spec) {
        if (!spec.partitionColumns().isEmpty() || options.flag("cascadeTruncate")) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "A write to a database supports neither partitionBy nor the option 'cascadeTruncate'.");
        }
        List<String> levels = ISOLATION_LEVELS.keySet().stream().sorted().toList();
        return new SavedTable(
                database,
                options.required("dbtable"),
                NewTable.of(spec.schema(), text("createTableColumnTypes"), text("createTableOptions")),
                spec.mode(),
                options.flag("truncate"),
                number("batchsize", 1000, 1),
                requireNonNull(ISOLATION_LEVELS.get(options.choice("isolationLevel", levels))));
    }

    private String text(String key) {
        return Objects.requireNonNullElse(options.text(key), "");
    }

    private int number(String key, int usual, int min) {
        return (int) options.wholeNumber(key, usual, min, Integer.MAX_VALUE);
    }
}
