package dev.mullion.connector.kafka.spark;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.connector.kafka.write.Encoding;
import dev.mullion.connector.kafka.write.TopicTarget;
import dev.mullion.connector.kafka.write.Writing;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.formats.json.JsonFormat;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.catalog.WriteSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes messages from rows that have some of Spark's columns.
 *
 * @param positions by a column of {@link Messages}, where the rows have it
 * @param topic of all messages, or null if the rows name theirs
 */
public record MessageColumns(
        Map<Integer, Integer> positions, @Nullable String topic) implements Encoding {
    public static TargetTable target(WriteSpec spec) {
        if (spec.mode() == SaveMode.OVERWRITE
                || spec.mode() == SaveMode.IGNORE
                || !spec.partitionColumns().isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "Kafka takes messages only in append mode, and without partitionBy.");
        }
        TriggerOptions options = new TriggerOptions("kafka", spec.options());
        ClientSettings client = new SparkOptions(options).client();
        String topic = options.text("topic").map(String::strip).orElse(null);
        boolean exactlyOnce = options.flag("exactlyOnce", true);
        options.refuseOthers();
        List<DataType> bytes = List.of(ScalarType.STRING, ScalarType.BINARY);
        Map<Integer, Integer> positions = new HashMap<>();
        find(spec.schema(), "key", bytes).ifPresent(at -> positions.put(Messages.KEY, at));
        find(spec.schema(), "partition", List.of(ScalarType.INT))
                .ifPresent(at -> positions.put(Messages.PARTITION, at));
        find(spec.schema(), "headers", List.of(Messages.HEADERS_TYPE))
                .ifPresent(at -> positions.put(Messages.HEADERS, at));
        positions.put(
                Messages.VALUE,
                find(spec.schema(), "value", bytes)
                        .orElseThrow(() -> Condition.CANNOT_FIND_DATA
                                .error("Rows for Kafka need a column named value.")
                                .hint("to_json(struct(*)) AS value makes one.")));
        if (topic == null) {
            positions.put(
                    Messages.TOPIC,
                    find(spec.schema(), "topic", List.of(ScalarType.STRING))
                            .orElseThrow(() -> Condition.CANNOT_FIND_DATA.error(
                                    "Rows for Kafka need a column named topic, or else the option topic.")));
        }
        return new TopicTarget(
                topic == null ? "kafka" : "the kafka topic " + topic,
                new Writing(client, exactlyOnce, Writing.USUAL_PREFIX),
                new MessageColumns(positions, topic),
                List.of());
    }

    private static Optional<Integer> find(StructType schema, String name, List<DataType> types) {
        int position = schema.names().indexOf(name);
        if (position < 0 || schema.types().get(position) == ScalarType.NULL) {
            return Optional.empty();
        }
        DataType type = schema.types().get(position);
        if (!types.contains(JsonFormat.nullable(type))) {
            throw Condition.CANNOT_FIND_DATA.error(
                    "For Kafka, the column %s must be %s, not %s.",
                    name, types.stream().map(DataType::sql).collect(Collectors.joining(" or ")), type.sql());
        }
        return Optional.of(position);
    }

    @Override
    public UnaryOperator<Batch> newEncoder() {
        return rows -> {
            Vector[] columns = Messages.blank(topic, rows.size());
            positions.forEach((column, position) -> columns[column] = rows.column(position));
            return new Batch(rows.size(), columns);
        };
    }
}
