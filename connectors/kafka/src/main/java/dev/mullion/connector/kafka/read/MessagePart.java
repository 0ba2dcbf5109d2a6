package dev.mullion.connector.kafka.read;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.kafka.client.Messages;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** What a message has, as a column. */
public enum MessagePart {
    KEY(ScalarType.BINARY),
    VALUE(ScalarType.BINARY),
    TOPIC(ScalarType.STRING),
    PARTITION(ScalarType.INT),
    OFFSET(ScalarType.BIGINT),
    TIMESTAMP(ScalarType.TIMESTAMP),
    TIMESTAMP_TYPE_NUMBER(ScalarType.INT),
    TIMESTAMP_TYPE_NAME(ScalarType.STRING),
    LEADER_EPOCH(ScalarType.INT),
    /** In their order, or NULL if there are none. */
    HEADER_LIST(Messages.HEADERS_TYPE),
    /** The last of each name. */
    HEADER_MAP(new MapType(ScalarType.STRING, ScalarType.BINARY, true));

    @SuppressWarnings("ImmutableEnumChecker") // No type changes.
    private final DataType type;

    MessagePart(DataType type) {
        this.type = type;
    }

    public DataType type() {
        return type;
    }

    /** This part of some messages of one partition, of which there is at least one. */
    public Vector of(List<ConsumerRecord<byte[], byte[]>> messages) {
        return switch (this) {
            case KEY -> Messages.bytes(messages, ConsumerRecord::key);
            case VALUE -> Messages.bytes(messages, ConsumerRecord::value);
            case TOPIC -> Values.constant(type, messages.getFirst().topic(), messages.size());
            case PARTITION -> Values.constant(type, messages.getFirst().partition(), messages.size());
            case OFFSET -> longs(messages, ConsumerRecord::offset);
            case TIMESTAMP -> longs(messages, message -> Messages.micros(message.timestamp()));
            case TIMESTAMP_TYPE_NUMBER -> boxed(messages, message -> message.timestampType().id);
            case TIMESTAMP_TYPE_NAME -> boxed(messages, message -> message.timestampType().name);
            case LEADER_EPOCH ->
                boxed(messages, message -> message.leaderEpoch().orElse(null));
            case HEADER_LIST ->
                Messages.headers(messages, message -> List.of(message.headers().toArray()), true);
            case HEADER_MAP -> Messages.headers(messages, MessagePart::lastHeaders, false);
        };
    }

    private static Collection<Header> lastHeaders(ConsumerRecord<byte[], byte[]> message) {
        Map<String, Header> byName = new LinkedHashMap<>();
        message.headers().forEach(header -> byName.put(header.key(), header));
        return byName.values();
    }

    private static <T> Vector longs(List<T> messages, ToLongFunction<T> part) {
        long[] values = new long[messages.size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = part.applyAsLong(messages.get(row));
        }
        return new LongVector(values.length, values, null);
    }

    private <T> Vector boxed(List<T> messages, Function<T, @Nullable Object> part) {
        List<@Nullable Object> values = new ArrayList<>();
        messages.forEach(message -> values.add(part.apply(message)));
        return Values.toVector(type, values);
    }
}
