package dev.mullion.connector.kafka.sql;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.kafka.format.MessageFormat;
import dev.mullion.connector.kafka.read.MessagePart;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.planner.catalog.ConnectorSpec;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where in a message each column of a table is.
 *
 * @param physical the columns that are no metadata
 * @param key null if keys are ignored, and none is written
 * @param metadata the columns after the physical ones
 */
record RowLayout(StructType physical, @Nullable Side key, Side value, List<MessagePart> metadata)
        implements Serializable {
    private static final String FORMAT = "format";
    private static final String VALUE = "value.";
    private static final String KEY = "key.";
    private static final String KEY_FIELDS = "key.fields";
    private static final String KEY_PREFIX = "key.fields-prefix";
    private static final String INCLUDE = "value.fields-include";

    /** The key or the value, and the positions among the table's columns of those that it holds. */
    record Side(MessageFormat format, List<Integer> columns) implements Serializable {}

    /** The names of the options. Those of a format count if the table names that format. */
    static List<String> options(Map<String, String> written, boolean isUpserts) {
        Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        given.putAll(written);
        List<String> known = new ArrayList<>(List.of(KEY_PREFIX, INCLUDE));
        if (!isUpserts) {
            known.add(KEY_FIELDS);
        }
        for (String prefix : List.of("", VALUE, KEY)) {
            known.add(prefix + FORMAT);
            String format = given.get(prefix + FORMAT);
            if (format != null) {
                MessageFormat.optionsOf(format.strip().toLowerCase(Locale.ROOT))
                        .forEach(option -> known.add(prefix + option));
            }
        }
        return known;
    }

    static RowLayout of(ConnectorSpec spec, ConnectorOptions options, Settings settings) {
        StructType physical = spec.schema();
        if (options.has(FORMAT) && options.has(VALUE + FORMAT)) {
            throw options.invalid(FORMAT, "left out beside '" + VALUE + FORMAT + "'");
        }
        List<Integer> keyColumns = spec.primaryKey().isEmpty() ? keyFields(physical, options) : spec.primaryKey();
        boolean keepsKey = options.choice(INCLUDE, List.of("all", "except_key")).equals("all");
        String prefix = Objects.requireNonNullElse(options.text(KEY_PREFIX), "");
        if (!prefix.isEmpty() && keepsKey) {
            throw options.invalid(KEY_PREFIX, "left out unless '" + INCLUDE + "' is EXCEPT_KEY");
        }
        if (keyColumns.stream().anyMatch(column -> !physical.names().get(column).startsWith(prefix))) {
            throw options.invalid(KEY_PREFIX, "the start of the name of each column of the key");
        }
        List<Integer> valueColumns = IntStream.range(0, physical.fields().size())
                .filter(column -> keepsKey || !keyColumns.contains(column))
                .boxed()
                .toList();
        return new RowLayout(
                physical,
                keyColumns.isEmpty() ? null : side(physical, keyColumns, prefix, options.under(KEY), settings),
                side(
                        physical,
                        valueColumns,
                        "",
                        options.has(VALUE + FORMAT) ? options.under(VALUE) : options,
                        settings),
                List.of());
    }

    RowLayout withMetadata(List<MessagePart> parts) {
        return new RowLayout(physical, key, value, List.copyOf(parts));
    }

    /** The physical columns and the metadata. A message can lack any value, whatever was declared. */
    StructType schema() {
        List<Field> fields = new ArrayList<>();
        physical.fields().forEach(field -> fields.add(new Field(field.name(), field.type(), true)));
        metadata.forEach(part -> fields.add(new Field(part.name().toLowerCase(Locale.ROOT), part.type(), true)));
        return new StructType(fields);
    }

    private static List<Integer> keyFields(StructType physical, ConnectorOptions options) {
        if (!options.has(KEY_FIELDS) && !options.has(KEY + FORMAT)) {
            return List.of();
        }
        List<Integer> columns = Arrays.stream(options.required(KEY_FIELDS).split(";"))
                .map(name -> physical.names().indexOf(name.strip()))
                .toList();
        if (columns.isEmpty() || columns.contains(-1) || Set.copyOf(columns).size() < columns.size()) {
            throw options.invalid(KEY_FIELDS, "distinct physical columns with ; between them");
        }
        return columns;
    }

    private static Side side(
            StructType physical, List<Integer> columns, String prefix, ConnectorOptions options, Settings settings) {
        options.required(FORMAT);
        StructType held = new StructType(columns.stream()
                .map(physical.fields()::get)
                .map(field -> new Field(field.name().substring(prefix.length()), field.type(), true))
                .toList());
        return new Side(
                MessageFormat.of(options.choice(FORMAT, MessageFormat.NAMES), held, options, settings), columns);
    }
}
