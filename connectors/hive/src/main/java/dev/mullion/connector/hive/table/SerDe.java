package dev.mullion.connector.hive.table;

import static dev.mullion.connector.hive.table.Records.serDeOf;
import static java.util.Objects.requireNonNullElse;

import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.HiveFormats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** The classes by which Hive reads and writes a table's files. */
record SerDe(String library, String input, String output) {
    static final String PATH = "path";
    /** In text, the separator of columns unless {@code field.delim} is given. Every table has it. */
    static final String FORMAT = "serialization.format";

    static final SerDe TEXT = new SerDe(HiveFormats.TEXT);
    static final SerDe PARQUET = new SerDe(HiveFormats.PARQUET);
    /** What Spark gives a view, and a table that Hive could not read. */
    static final SerDe PLACEHOLDER = new SerDe(
            TEXT.library,
            "org.apache.hadoop.mapred.SequenceFileInputFormat",
            "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat");

    private static final String ELEMENTS = "collection.delim";
    /** Hive before version 3 knows only this spelling. */
    private static final String ELEMENTS_MISSPELT = "colelction.delim";

    private SerDe(HiveFormats.Classes classes) {
        this(classes.serDe(), classes.input(), classes.output());
    }

    static SerDe of(StorageDescriptor files) {
        return new SerDe(
                String.valueOf(serDeOf(files).getSerializationLib()),
                String.valueOf(files.getInputFormat()),
                String.valueOf(files.getOutputFormat()));
    }

    /** The engine's name for the format, or for one that it lacks a name such as {@code orc} or {@code opencsv}. */
    String format() {
        if (isSupported()) {
            return library.equals(TEXT.library) ? CatalogTable.HIVE_TEXT : "parquet";
        }
        String telling = input.equals(TEXT.input) ? library : input;
        return telling.substring(telling.lastIndexOf('.') + 1)
                .toLowerCase(Locale.ROOT)
                .replaceFirst("(container)?inputformat$", "");
    }

    /** The class that writes says nothing on how the files are read. */
    boolean isSupported() {
        return (library.equals(TEXT.library) && input.equals(TEXT.input))
                || (library.equals(PARQUET.library) && input.equals(PARQUET.input));
    }

    /** A descriptor without columns and location. */
    StorageDescriptor describe() {
        StorageDescriptor files = new StorageDescriptor();
        files.setSerdeInfo(new SerDeInfo(null, library, new HashMap<>(Map.of(FORMAT, "1"))));
        files.setInputFormat(input);
        files.setOutputFormat(output);
        files.setNumBuckets(-1);
        files.setBucketCols(new ArrayList<>());
        files.setSortCols(new ArrayList<>());
        files.setParameters(new HashMap<>());
        return files;
    }

    /** The SerDe's parameters as a table's options, without those that say nothing. */
    static Map<String, String> optionsOf(StorageDescriptor files) {
        Map<String, String> options = new TreeMap<>();
        requireNonNullElse(serDeOf(files).getParameters(), Map.<String, String>of())
                .forEach((key, value) -> options.put(key.toLowerCase(Locale.ROOT), value));
        String elements = options.remove(ELEMENTS_MISSPELT);
        if (elements != null) {
            options.putIfAbsent(ELEMENTS, elements);
        }
        if (options.containsKey("field.delim") || "1".equals(options.get(FORMAT))) {
            options.remove(FORMAT);
        }
        options.remove(PATH);
        return options;
    }

    static void putOption(StorageDescriptor files, String key, String value) {
        serDeOf(files).putToParameters(key, value);
        if (key.equals(ELEMENTS)) {
            serDeOf(files).putToParameters(ELEMENTS_MISSPELT, value);
        }
    }
}
