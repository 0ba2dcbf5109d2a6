package dev.mullion.connector.files;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.write.Encoding;
import dev.mullion.connector.files.write.PartSink;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.json.JsonOptions;
import dev.mullion.formats.json.JsonRules;
import dev.mullion.formats.json.JsonTable;
import dev.mullion.planner.catalog.ConnectorOptions;
import java.util.List;
import java.util.Map;

/** The {@code json.*} options of a filesystem table, with Flink's defaults. Both forms of timestamps are always read. */
record FlinkJson(boolean needsAllKeys, boolean ignoresErrors, boolean writesIso, boolean skipsNulls)
        implements FlinkFormat {
    private static final String FAIL_ON_MISSING = "json.fail-on-missing-field";
    private static final String IGNORE_ERRORS = "json.ignore-parse-errors";
    private static final String TIMESTAMPS = "json.timestamp-format.standard";
    private static final String SKIP_NULLS = "json.encode.ignore-null-fields";
    static final List<String> OPTIONS = List.of(FAIL_ON_MISSING, IGNORE_ERRORS, TIMESTAMPS, SKIP_NULLS);

    static FlinkJson of(ConnectorOptions options) {
        if (options.flag(FAIL_ON_MISSING) && options.flag(IGNORE_ERRORS)) {
            throw options.invalid(FAIL_ON_MISSING, "false beside '" + IGNORE_ERRORS + "'");
        }
        return new FlinkJson(
                options.flag(FAIL_ON_MISSING),
                options.flag(IGNORE_ERRORS),
                options.choice(TIMESTAMPS, List.of("sql", "iso-8601")).equals("iso-8601"),
                options.flag(SKIP_NULLS));
    }

    @Override
    public String name() {
        return "json";
    }

    @Override
    public FileFormat read(String path, List<DataFile> files, StructType schema, Settings settings) {
        FormatOptions options = JsonOptions.of(ignoresErrors ? Map.of("mode", "PERMISSIVE") : Map.of(), settings);
        return new JsonFiles(
                JsonTable.declared(schema, needsAllKeys ? JsonRules.FLINK_WITH_ALL_KEYS : JsonRules.FLINK, options));
    }

    @Override
    public Encoding write(StructType schema, Settings settings) {
        String pattern = writesIso ? "yyyy-MM-dd'T'HH:mm:ss.SSSSSS" : "yyyy-MM-dd HH:mm:ss.SSSSSS";
        Map<String, String> options = Map.of(
                "ignorenullfields",
                String.valueOf(skipsNulls),
                "timezone",
                "UTC",
                "timestampformat",
                pattern + "X",
                "timestampntzformat",
                pattern);
        return PartSink.encoding(name(), schema, options, settings);
    }

    @Override
    public String advice() {
        return "The files are read as UTF-8. Set '%s' to read past malformed rows.".formatted(IGNORE_ERRORS);
    }
}
