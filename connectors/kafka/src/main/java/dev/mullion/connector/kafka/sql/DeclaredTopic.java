package dev.mullion.connector.kafka.sql;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.read.MessagePart;
import dev.mullion.connector.kafka.read.Reading;
import dev.mullion.connector.kafka.write.TopicTarget;
import dev.mullion.connector.kafka.write.Writing;
import dev.mullion.planner.catalog.ConnectorOptions;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.DeadLetters;
import dev.mullion.planner.catalog.MetadataField;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TargetTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/** A table that is declared with the connector {@code kafka} or {@code upsert-kafka}. */
public final class DeclaredTopic implements ConnectorTable {
    public static final String UPSERTS = "upsert-kafka";

    private static final String PROPERTIES = "properties.";
    private static final String GUARANTEE = "sink.delivery-guarantee";
    private static final String ID_PREFIX = "sink.transactional-id-prefix";
    private static final String PARTITIONER = "sink.partitioner";

    /** The older dialect of {@code type = 'kafka'} writes these without {@link #PROPERTIES}. */
    private static final List<String> BARE_PROPERTIES = List.of(ClientSettings.SERVERS, ConsumerConfig.GROUP_ID_CONFIG);

    /** They tune Flink's tasks, and change no result. */
    private static final List<String> WITHOUT_EFFECT = List.of(
            "scan.parallelism",
            "sink.parallelism",
            "sink.buffer-flush.max-rows",
            "sink.buffer-flush.interval",
            "sink.transaction-naming-strategy");

    private static final Map<MetadataField, MessagePart> METADATA = new LinkedHashMap<>();

    static {
        addMetadata("topic", MessagePart.TOPIC, true);
        addMetadata("partition", MessagePart.PARTITION, false);
        addMetadata("offset", MessagePart.OFFSET, false);
        addMetadata("timestamp", MessagePart.TIMESTAMP, true);
        addMetadata("timestamp-type", MessagePart.TIMESTAMP_TYPE_NAME, false);
        addMetadata("leader-epoch", MessagePart.LEADER_EPOCH, false);
        addMetadata("headers", MessagePart.HEADER_MAP, true);
    }

    private final ConnectorSpec spec;
    private final Settings settings;
    private final ConnectorOptions options;
    private final List<MessagePart> metadata;
    private final @Nullable DeadLetters letters;

    private DeclaredTopic(
            ConnectorSpec spec, Settings settings, List<MessagePart> metadata, @Nullable DeadLetters letters) {
        this.spec = spec;
        this.settings = settings;
        this.metadata = metadata;
        this.letters = letters;
        List<String> known =
                new ArrayList<>(List.of(GUARANTEE, ID_PREFIX, PARTITIONER, PROPERTIES + ClientSettings.SERVERS));
        Stream.of(BARE_PROPERTIES, WITHOUT_EFFECT, ScanOptions.NAMES, RowLayout.options(spec.options(), readsUpserts()))
                .forEach(known::addAll);
        spec.options().keySet().stream()
                .filter(key -> key.startsWith(PROPERTIES))
                .forEach(known::add);
        options = new ConnectorOptions(spec, known);
    }

    /** A table that names no topic yet, as in a sketch of a job, is refused only when it is used. */
    public static DeclaredTopic of(ConnectorSpec spec, Settings settings) {
        DeclaredTopic table = new DeclaredTopic(spec, settings, List.of(), null);
        if (table.readsUpserts() == spec.primaryKey().isEmpty()) {
            throw Condition.INVALID_OPTIONS.error(
                    "Table %s: the connector %s needs a PRIMARY KEY, and kafka takes none.", spec.name(), UPSERTS);
        }
        if (ScanOptions.namesTopics(table.options)) {
            table.encoding(table.reading());
            table.writing();
        }
        return table;
    }

    private static void addMetadata(String key, MessagePart part, boolean isWritable) {
        METADATA.put(new MetadataField(key, part.type(), isWritable), part);
    }

    @Override
    public boolean isEndless() {
        return reading().stop() == null;
    }

    @Override
    public boolean readsUpserts() {
        return spec.connector().equals(UPSERTS);
    }

    @Override
    public List<MetadataField> metadata() {
        return List.copyOf(METADATA.keySet());
    }

    @Override
    public ConnectorTable withMetadata(List<MetadataField> fields) {
        return new DeclaredTopic(
                spec,
                settings,
                fields.stream()
                        .map(field -> requireNonNull(METADATA.get(field)))
                        .toList(),
                letters);
    }

    @Override
    public Optional<StructType> letterType() {
        return Optional.of(RowDecoder.letterType());
    }

    @Override
    public ConnectorTable withDeadLetters(DeadLetters target) {
        return new DeclaredTopic(spec, settings, metadata, target);
    }

    @Override
    public Table read(boolean asStream) {
        return new TopicRows(reading(), layout(), readsUpserts(), letters, asStream || isEndless(), settings.threads());
    }

    @Override
    public TargetTable write() {
        RowEncoding encoding = encoding(reading());
        if (encoding.topic() == null && !metadata.contains(MessagePart.TOPIC)) {
            throw Condition.INVALID_OPTIONS
                    .error("Table %s is of several topics, so each row must name its own.", spec.name())
                    .hint("Declare the column topic STRING METADATA.");
        }
        return new TopicTarget("the kafka topic " + encoding.allowed(), writing(), encoding, spec.primaryKey());
    }

    @CanIgnoreReturnValue
    private RowEncoding encoding(Reading reading) {
        // The one writer is Flink's first, which "fixed" ties to the first partition.
        boolean isFixed = options.choice(PARTITIONER, List.of("default", "round-robin", "fixed"))
                .equals("fixed");
        return new RowEncoding(
                layout(),
                reading.subscription(),
                reading.subscription().onlyTopic().orElse(null),
                isFixed ? 0 : null);
    }

    private RowLayout layout() {
        return RowLayout.of(spec, options, settings).withMetadata(metadata);
    }

    private Reading reading() {
        return ScanOptions.of(options, client(), readsUpserts());
    }

    @CanIgnoreReturnValue
    private Writing writing() {
        return new Writing(
                client(),
                options.choice(GUARANTEE, List.of("exactly-once", "at-least-once", "none"))
                        .equals("exactly-once"),
                options.has(ID_PREFIX) ? options.required(ID_PREFIX) : Writing.USUAL_PREFIX);
    }

    private ClientSettings client() {
        Map<String, String> properties = options.under(PROPERTIES).asMap();
        BARE_PROPERTIES.stream()
                .filter(options::has)
                .forEach(key -> properties.putIfAbsent(key, options.required(key)));
        if (!options.has(ClientSettings.SERVERS)) {
            options.required(PROPERTIES + ClientSettings.SERVERS);
        }
        return new ClientSettings(properties);
    }
}
