package dev.mullion.connector.jdbc;

import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.jdbc.database.ColumnNames;
import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import dev.mullion.connector.jdbc.read.JdbcTable;
import dev.mullion.connector.jdbc.read.Origin;
import dev.mullion.connector.jdbc.read.Partitions;
import dev.mullion.connector.jdbc.write.SinkTable;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.source.LookupTable;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TargetTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A table of {@code CREATE TABLE ... WITH ('connector' = 'jdbc')}. Declaring it opens no connection. */
final class FlinkTable implements ConnectorTable {
    static final int USUAL_RETRIES = 3;

    private static final String PARTITION = "scan.partition.";
    private static final String CACHE = "lookup.partial-cache.";

    /** The cache's options before Flink 1.16, which it still takes. */
    private static final String OLD_CACHE = "lookup.cache.";

    private static final List<String> RANGES = Stream.of("column", "lower-bound", "upper-bound", "num")
            .map(PARTITION::concat)
            .toList();
    private static final List<String> OTHERS = List.of(
            "url",
            "table-name",
            "driver",
            "username",
            "password",
            "connection.max-retry-timeout",
            "scan.fetch-size",
            "scan.auto-commit",
            "filter.handling.policy",
            "lookup.cache",
            CACHE + "max-rows",
            CACHE + "expire-after-write",
            CACHE + "expire-after-access",
            CACHE + "cache-missing-key",
            OLD_CACHE + "max-rows",
            OLD_CACHE + "ttl",
            OLD_CACHE + "caching-missing-key",
            "lookup.max-retries",
            "sink.buffer-flush.max-rows",
            "sink.buffer-flush.interval",
            "sink.max-retries",
            "sink.parallelism");

    private final ConnectorSpec spec;
    private final ConnectorOptions options;
    private final Database database;
    private final String name;
    private final int fetchSize;
    private final boolean pushesConditions;
    private final LookupTable.Caching caching;
    private final int lookupRetries;
    private final SinkTable.Flushing flushing;

    FlinkTable(ConnectorSpec spec, Settings settings) {
        this.spec = spec;
        options = new ConnectorOptions(
                spec, Stream.concat(RANGES.stream(), OTHERS.stream()).toList());
        Map<String, String> login = new HashMap<>();
        Optional.ofNullable(options.text("username")).ifPresent(user -> login.put("user", user));
        Optional.ofNullable(options.text("password")).ifPresent(password -> login.put("password", password));
        database =
                new Database(options.required("url"), login, options.text("driver"), Database.Conduct.USUAL, settings);
        name = options.required("table-name");
        if (RANGES.stream().anyMatch(options::has)) {
            RANGES.forEach(options::required);
        }
        fetchSize = (int) options.wholeNumber("scan.fetch-size", 0, Integer.MIN_VALUE, Integer.MAX_VALUE);
        pushesConditions = options.choice("filter.handling.policy", List.of("always", "never"))
                .equals("always");
        caching = caching();
        lookupRetries = count("lookup.max-retries", USUAL_RETRIES);
        flushing = new SinkTable.Flushing(
                count("sink.buffer-flush.max-rows", 100),
                options.millis("sink.buffer-flush.interval", 1000, 0),
                count("sink.max-retries", USUAL_RETRIES));
    }

    private LookupTable.Caching caching() {
        if (options.has(OLD_CACHE + "max-rows") || options.has(OLD_CACHE + "ttl")) {
            options.required(OLD_CACHE + "max-rows");
            options.required(OLD_CACHE + "ttl");
            long maxRows = options.wholeNumber(OLD_CACHE + "max-rows", 0, -1, Long.MAX_VALUE);
            long ttl = options.millis(OLD_CACHE + "ttl", 0, 0);
            return maxRows <= 0 || ttl == 0
                    ? LookupTable.Caching.NONE
                    : new LookupTable.Caching(
                            maxRows, ttl, Clock.NEVER, options.isOn(OLD_CACHE + "caching-missing-key"));
        }
        if (options.choice("lookup.cache", List.of("none", "partial")).equals("none")) {
            return LookupTable.Caching.NONE;
        }
        if (!options.has(CACHE + "expire-after-write") && !options.has(CACHE + "expire-after-access")) {
            options.required(CACHE + "max-rows");
        }
        return new LookupTable.Caching(
                options.wholeNumber(CACHE + "max-rows", Long.MAX_VALUE, 1, Long.MAX_VALUE),
                options.millis(CACHE + "expire-after-write", Clock.NEVER, 0),
                options.millis(CACHE + "expire-after-access", Clock.NEVER, 0),
                options.isOn(CACHE + "cache-missing-key"));
    }

    @Override
    public boolean isEndless() {
        return false;
    }

    @Override
    public Table read(boolean asStream) {
        Origin origin = Origin.of(database, "", name, fetchSize);
        JdbcTable table = new JdbcTable(new JdbcTable.Reading(
                origin,
                origin.columnsOf(spec.schema()),
                options.has(PARTITION + "column") ? partitions(origin) : Partitions.NONE,
                new JdbcTable.Pushing(pushesConditions, true),
                caching,
                lookupRetries));
        return asStream ? table.asStream() : table;
    }

    private Partitions partitions(Origin origin) {
        RemoteColumn column = ColumnNames.find(options.required(PARTITION + "column"), origin.columns(), name);
        return Partitions.of(
                column,
                new Partitions.Bounds(
                        options.required(PARTITION + "lower-bound"), options.required(PARTITION + "upper-bound"), true),
                (int) options.wholeNumber(PARTITION + "num", 1, 1, Partitions.MAX_COUNT),
                database);
    }

    @Override
    public TargetTable write() {
        return new SinkTable(database, name, spec.schema(), spec.primaryKey(), flushing);
    }

    private int count(String key, int usual) {
        return (int) options.wholeNumber(key, usual, 0, Integer.MAX_VALUE);
    }
}
