package dev.mullion.planner.catalog;

import dev.mullion.columns.error.Condition;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds the format that the options of USING hive stand for. */
public final class HiveFormats {
    /** The classes by which Hive reads and writes a format. */
    public record Classes(String serDe, String input, String output) {
        boolean has(String name) {
            return List.of(serDe, input, output).contains(name);
        }
    }

    public static final Classes TEXT = new Classes(
            "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
            "org.apache.hadoop.mapred.TextInputFormat",
            "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
    public static final Classes PARQUET = new Classes(
            "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
            "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
            "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat");

    private HiveFormats() {}

    /** Takes the format out of the options, whose keys are in lower case, and gives Spark's names for the delimiters as Hive's. */
    public static String extract(Map<String, String> options) {
        for (String part : List.of("field", "collection", "mapkey", "escape", "line")) {
            Optional.ofNullable(options.remove(part + "delim")).ifPresent(value -> options.put(part + ".delim", value));
        }
        Set<String> named = new TreeSet<>();
        for (String key : List.of("fileformat", "serde", "inputformat", "outputformat")) {
            Optional.ofNullable(options.remove(key))
                    .ifPresent(value ->
                            named.add(key.equals("fileformat") ? value.toLowerCase(Locale.ROOT) : formatOf(value)));
        }
        if (Set.of("textfile").containsAll(named)) {
            return CatalogTable.HIVE_TEXT;
        }
        if (!named.equals(Set.of("parquet"))) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("Hive's storage as %s is not supported.", String.join(" with ", named))
                    .hint("Write STORED AS TEXTFILE or STORED AS PARQUET, or USING csv or json.");
        }
        // Hive prints this for every table.
        options.remove("serialization.format", "1");
        if (!Set.of("path").containsAll(options.keySet())) {
            throw Condition.UNSUPPORTED_FEATURE.error("STORED AS PARQUET takes no delimiters and no options.");
        }
        return "parquet";
    }

    private static String formatOf(String className) {
        return TEXT.has(className) ? "textfile" : PARQUET.has(className) ? "parquet" : className;
    }
}
