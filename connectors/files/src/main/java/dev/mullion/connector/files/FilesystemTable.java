package dev.mullion.connector.files;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.location.Location;
import dev.mullion.connector.files.write.Encoding;
import dev.mullion.connector.files.write.PartSink;
import dev.mullion.connector.files.write.Rolling;
import dev.mullion.engine.format.DeclaredCsv;
import dev.mullion.engine.format.DeclaredJson;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TargetTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A table that is declared with {@code 'connector' = 'filesystem'}. */
final class FilesystemTable implements ConnectorTable {
    static final String CONNECTOR = "filesystem";
    private static final String PATH = "path";
    private static final String FORMAT = "format";
    private static final String MONITOR_INTERVAL = "source.monitor-interval";

    private final String name;
    private final FilesystemReader reader;
    private final long watchMillis;
    private final Rolling rolling;

    FilesystemTable(ConnectorSpec spec, Settings settings) {
        List<String> known = new ArrayList<>(List.of(PATH, FORMAT, MONITOR_INTERVAL));
        known.addAll(Rolling.OPTIONS);
        known.addAll(
                switch (spec.options().getOrDefault(FORMAT, "").toLowerCase(Locale.ROOT)) {
                    case "parquet" -> FlinkParquet.OPTIONS;
                    case "json" -> DeclaredJson.OPTIONS;
                    default -> DeclaredCsv.OPTIONS;
                });
        ConnectorOptions options = new ConnectorOptions(spec, known);
        String path = options.required(PATH);
        options.required(FORMAT);
        // A file can lack a value whatever was declared.
        StructType schema = spec.schema().withNullableFields();
        name = spec.name();
        FlinkFormat format = switch (options.choice(FORMAT, List.of("csv", "json", "parquet"))) {
            case "parquet" -> FlinkParquet.of(options);
            case "json" -> new FlinkJson(DeclaredJson.of(options));
            default -> new FlinkCsv(DeclaredCsv.of(options, schema));
        };
        reader = new FilesystemReader(Location.of(path, settings), schema, format, settings);
        watchMillis = options.millis(MONITOR_INTERVAL, 0, 1);
        rolling = Rolling.of(options);
    }

    @Override
    public boolean isEndless() {
        return watchMillis > 0;
    }

    @Override
    public Table read(boolean asStream) {
        List<DataFile> files = Listing.of(reader.path());
        // A watched file may be half written, so none is opened before it has settled.
        return new FilesystemSource(reader, isEndless() ? List.of() : files, asStream || isEndless(), watchMillis);
    }

    @Override
    public TargetTable write() {
        Encoding encoding = reader.format().write(reader.schema(), reader.settings());
        return new PartSink(name, reader.path(), encoding, rolling);
    }
}
