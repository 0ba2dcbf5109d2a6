package dev.mullion.connector.kafka.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.time.Micros;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** Messages that are to be sent, as the columns of a batch. In this form they cross exchanges and enter checkpoints. */
public final class Messages {
    public static final ArrayType HEADERS_TYPE =
            new ArrayType(new StructType().add("key", ScalarType.STRING).add("value", ScalarType.BINARY), true);

    public static final int TOPIC = 0;
    public static final int PARTITION = 1;
    public static final int TIMESTAMP = 2;
    public static final int KEY = 3;
    public static final int VALUE = 4;
    public static final int HEADERS = 5;

    private static final List<DataType> TYPES = List.of(
            ScalarType.STRING,
            ScalarType.INT,
            ScalarType.TIMESTAMP,
            ScalarType.BINARY,
            ScalarType.BINARY,
            HEADERS_TYPE);

    public static final int WIDTH = TYPES.size();

    private static final Condition INVALID = new Condition("KAFKA_INVALID_MESSAGE", "22000");

    private Messages() {}

    /** Columns that are NULL but for the topic, for the caller to replace. */
    public static Vector[] blank(@Nullable String topic, int size) {
        Vector[] columns =
                TYPES.stream().map(type -> Values.constant(type, null, size)).toArray(Vector[]::new);
        columns[TOPIC] = Values.constant(ScalarType.STRING, topic, size);
        return columns;
    }

    public static Batch toBatch(List<ProducerRecord<byte[], byte[]>> messages) {
        List<@Nullable Integer> partitions = new ArrayList<>();
        List<@Nullable Long> times = new ArrayList<>();
        for (ProducerRecord<byte[], byte[]> message : messages) {
            partitions.add(message.partition());
            times.add(message.timestamp() == null ? null : micros(message.timestamp()));
        }
        return new Batch(
                messages.size(),
                bytes(messages, message -> message.topic().getBytes(UTF_8)),
                Values.toVector(ScalarType.INT, partitions),
                Values.toVector(ScalarType.TIMESTAMP, times),
                bytes(messages, ProducerRecord::key),
                bytes(messages, ProducerRecord::value),
                headers(messages, message -> List.of(message.headers().toArray()), true));
    }

    public static List<ProducerRecord<byte[], byte[]>> fromBatch(Batch batch) {
        BytesVector topics = (BytesVector) batch.column(TOPIC).flatten();
        IntVector partitions = (IntVector) batch.column(PARTITION).flatten();
        LongVector times = (LongVector) batch.column(TIMESTAMP).flatten();
        BytesVector keys = (BytesVector) batch.column(KEY).flatten();
        BytesVector values = (BytesVector) batch.column(VALUE).flatten();
        ArrayVector headers = (ArrayVector) batch.column(HEADERS).flatten();
        List<ProducerRecord<byte[], byte[]>> messages = new ArrayList<>(batch.size());
        String topic = "";
        for (int row = 0; row < batch.size(); row++) {
            if (topics.isNull(row)) {
                throw INVALID.error("A row for Kafka has NULL as its topic.");
            }
            if (row == 0 || !topics.get(row).equals(topics.get(row - 1))) {
                topic = topics.get(row).toString();
            }
            try {
                messages.add(new ProducerRecord<>(
                        topic,
                        partitions.isNull(row) ? null : partitions.values()[row],
                        times.isNull(row) ? null : Math.floorDiv(times.values()[row], Micros.PER_MILLISECOND),
                        arrayAt(keys, row),
                        arrayAt(values, row),
                        headersAt(headers, row)));
            } catch (IllegalArgumentException e) {
                throw INVALID.error("A row cannot be a message of the topic %s: %s", topic, e.getMessage());
            }
        }
        return messages;
    }

    /** A message can claim any time, and one beyond all timestamps is taken for the nearest. */
    public static long micros(long millis) {
        return TimeUnit.MILLISECONDS.toMicros(millis);
    }

    public static <T> BytesVector bytes(List<T> items, Function<T, byte @Nullable []> part) {
        BytesBuilder column = new BytesBuilder(items.size());
        boolean[] nulls = new boolean[items.size()];
        for (int row = 0; row < nulls.length; row++) {
            byte[] bytes = part.apply(items.get(row));
            if (bytes == null) {
                nulls[row] = true;
            } else {
                column.append(bytes, 0, bytes.length);
            }
            column.endRow();
        }
        return column.build(Nulls.ifAny(nulls, nulls.length));
    }

    /** A list of names and values for each message, which is also how a map is held. */
    public static <T> Vector headers(List<T> messages, Function<T, Collection<Header>> part, boolean noneIsNull) {
        List<Header> all = new ArrayList<>();
        int[] offsets = new int[messages.size() + 1];
        boolean[] nulls = new boolean[messages.size()];
        for (int row = 0; row < nulls.length; row++) {
            nulls[row] = !all.addAll(part.apply(messages.get(row))) && noneIsNull;
            offsets[row + 1] = all.size();
        }
        List<Vector> entries = List.of(bytes(all, header -> header.key().getBytes(UTF_8)), bytes(all, Header::value));
        return new ArrayVector(
                nulls.length, new StructVector(all.size(), entries, null), offsets, Nulls.ifAny(nulls, nulls.length));
    }

    private static byte @Nullable [] arrayAt(BytesVector column, int row) {
        return column.isNull(row) ? null : column.get(row).toArray();
    }

    private static @Nullable List<Header> headersAt(ArrayVector column, int row) {
        if (column.isNull(row)) {
            return null;
        }
        StructVector entries = (StructVector) column.elements();
        BytesVector names = (BytesVector) entries.field(0);
        List<Header> headers = new ArrayList<>();
        for (int entry = column.offsets()[row]; entry < column.offsets()[row + 1]; entry++) {
            if (entries.isNull(entry) || names.isNull(entry)) {
                throw new IllegalArgumentException("A header has no name.");
            }
            headers.add(new RecordHeader(names.get(entry).toString(), arrayAt((BytesVector) entries.field(1), entry)));
        }
        return headers;
    }
}
