package dev.mullion.engine.format;

import dev.mullion.columns.setting.Settings;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.json.JsonOptions;
import dev.mullion.formats.json.JsonRules;
import dev.mullion.planner.catalog.ConnectorOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** The {@code json.*} options of a table, with Flink's defaults. Both forms of timestamps are always read. */
public record DeclaredJson(boolean needsAllKeys, boolean ignoresErrors, boolean writesIso, boolean skipsNulls)
        implements Serializable {
    private static final String FAIL_ON_MISSING = "json.fail-on-missing-field";
    public static final String IGNORE_ERRORS = "json.ignore-parse-errors";
    private static final String TIMESTAMPS = "json.timestamp-format.standard";
    private static final String SKIP_NULLS = "json.encode.ignore-null-fields";
    public static final List<String> OPTIONS = List.of(FAIL_ON_MISSING, IGNORE_ERRORS, TIMESTAMPS, SKIP_NULLS);

    public static DeclaredJson of(ConnectorOptions options) {
        if (options.flag(FAIL_ON_MISSING) && options.flag(IGNORE_ERRORS)) {
            throw options.invalid(FAIL_ON_MISSING, "false beside '" + IGNORE_ERRORS + "'");
        }
        return new DeclaredJson(
                options.flag(FAIL_ON_MISSING),
                options.flag(IGNORE_ERRORS),
                options.choice(TIMESTAMPS, List.of("sql", "iso-8601")).equals("iso-8601"),
                options.flag(SKIP_NULLS));
    }

    public JsonRules rules() {
        return needsAllKeys ? JsonRules.FLINK_WITH_ALL_KEYS : JsonRules.FLINK;
    }

    /** The same options as the reader names them. */
    public FormatOptions forReading(Settings settings) {
        return JsonOptions.of(ignoresErrors ? Map.of("mode", "PERMISSIVE") : Map.of(), settings);
    }

    /** The same options as the writer names them. */
    public Map<String, String> forWriting() {
        String pattern = writesIso ? "yyyy-MM-dd'T'HH:mm:ss.SSSSSS" : "yyyy-MM-dd HH:mm:ss.SSSSSS";
        return Map.of(
                "ignorenullfields",
                String.valueOf(skipsNulls),
                "timezone",
                "UTC",
                "timestampformat",
                pattern + "X",
                "timestampntzformat",
                pattern);
    }
}
