package dev.mullion.connector.kafka.spark;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.setting.Durations;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.kafka.read.Decoding;
import dev.mullion.connector.kafka.read.MessagePart;
import dev.mullion.connector.kafka.read.PartitionPiece;
import dev.mullion.connector.kafka.read.Reading;
import dev.mullion.connector.kafka.read.TriggerReader;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.engine.source.TriggerSource;
import dev.mullion.engine.source.TriggerTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableSpec;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Messages as rows with Spark's columns. */
public final class MessageTables {
    private static final List<String> NAMES =
            List.of("key", "value", "topic", "partition", "offset", "timestamp", "timestampType", "headers");
    private static final List<MessagePart> PARTS = List.of(
            MessagePart.KEY,
            MessagePart.VALUE,
            MessagePart.TOPIC,
            MessagePart.PARTITION,
            MessagePart.OFFSET,
            MessagePart.TIMESTAMP,
            MessagePart.TIMESTAMP_TYPE_NUMBER,
            MessagePart.HEADER_LIST);

    private MessageTables() {}

    public static Table batch(TableSpec spec) {
        TriggerOptions options = new TriggerOptions("kafka", spec.options());
        Table table = new Stored(new SparkOptions(options).reading(false), schema(spec, options));
        // Spark's batch reader lets a stream's limit pass, so that one set of options serves both.
        options.text("maxOffsetsPerTrigger");
        options.refuseOthers();
        return table;
    }

    public static Table stream(TableSpec spec, Settings settings) {
        TriggerOptions options = new TriggerOptions("kafka", spec.options());
        TriggerReader.Limits limits = new TriggerReader.Limits(
                options.number("minOffsetsPerTrigger", 0, Long.MAX_VALUE).orElse(0L),
                options.number("maxOffsetsPerTrigger", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE),
                delay(options.text("maxTriggerDelay").orElse("15m")));
        if (limits.least() > limits.most()) {
            throw Condition.INVALID_OPTIONS.error("The option minOffsetsPerTrigger is above maxOffsetsPerTrigger.");
        }
        Table table = new Stream(new SparkOptions(options).reading(true), schema(spec, options), limits, settings);
        options.refuseOthers();
        return table;
    }

    private static Duration delay(String text) {
        return Durations.parse(text)
                .orElseThrow(() -> SparkOptions.invalid("maxTriggerDelay", "a duration such as 15m", text));
    }

    private static StructType schema(TableSpec spec, TriggerOptions options) {
        int width = options.flag("includeHeaders", false) ? PARTS.size() : PARTS.size() - 1;
        StructType schema = new StructType(IntStream.range(0, width)
                .mapToObj(
                        column -> new Field(NAMES.get(column), PARTS.get(column).type(), true))
                .toList());
        if (spec.schema() != null && !spec.schema().equals(schema)) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The format kafka has its own columns, and takes no schema.")
                    .hint("Parse the value with from_json or from_csv.");
        }
        return schema;
    }

    private static Decoding decoding(List<Integer> fields) {
        List<MessagePart> parts = fields.stream().map(PARTS::get).toList();
        return () -> messages -> new Batch(
                messages.size(), parts.stream().map(part -> part.of(messages)).toArray(Vector[]::new));
    }

    private record Stored(Reading reading, StructType schema) implements ReadableTable {
        @Override
        public String description() {
            return reading.description();
        }

        @Override
        public long estimatedRows() {
            return Integer.MAX_VALUE;
        }

        @Override
        public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
            return PartitionPiece.cut(reading, decoding(fields));
        }
    }

    private record Stream(Reading reading, StructType schema, TriggerReader.Limits limits, Settings settings)
            implements TriggerTable {
        @Override
        public String description() {
            return reading.description();
        }

        @Override
        public TriggerSource open(List<Integer> fields, Clock clock) {
            return new TriggerReader(reading, decoding(fields), limits, settings, clock);
        }
    }
}
