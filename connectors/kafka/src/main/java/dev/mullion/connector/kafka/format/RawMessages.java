package dev.mullion.connector.kafka.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.formats.text.Utf8Check;
import dev.mullion.planner.catalog.ConnectorOptions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bytes of one column's value: text in a character set, or a number of a fixed width. None stand for NULL. */
record RawMessages(ScalarType type, String charset, boolean isBigEndian) implements MessageFormat {
    private static final String CHARSET = "raw.charset";
    private static final String ENDIANNESS = "raw.endianness";
    static final List<String> OPTIONS = List.of(CHARSET, ENDIANNESS);

    private static final Map<ScalarType, Integer> WIDTHS = Map.of(
            ScalarType.BOOLEAN, 1,
            ScalarType.TINYINT, Byte.BYTES,
            ScalarType.SMALLINT, Short.BYTES,
            ScalarType.INT, Integer.BYTES,
            ScalarType.BIGINT, Long.BYTES,
            ScalarType.FLOAT, Float.BYTES,
            ScalarType.DOUBLE, Double.BYTES);

    static RawMessages of(StructType columns, ConnectorOptions options) {
        if (columns.fields().size() != 1
                || !(columns.types().getFirst() instanceof ScalarType type)
                || !(type == ScalarType.STRING || type == ScalarType.BINARY || WIDTHS.containsKey(type))) {
            throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
                    "The raw format holds one string, binary value, boolean, whole number or floating-point number, not %s.",
                    columns.sql());
        }
        boolean isBigEndian = options.choice(ENDIANNESS, List.of("big-endian", "little-endian"))
                .equals("big-endian");
        try {
            return new RawMessages(
                    type,
                    Charset.forName(options.has(CHARSET) ? options.required(CHARSET) : "UTF-8")
                            .name(),
                    isBigEndian);
        } catch (IllegalArgumentException e) {
            throw options.invalid(CHARSET, "the name of a character set").causedBy(e);
        }
    }

    @Override
    public Parser newParser(List<Integer> wanted) {
        return texts -> {
            Map<Integer, String> faults = new HashMap<>();
            Vector[] columns = wanted.isEmpty() ? new Vector[0] : new Vector[] {column(texts, faults)};
            return new Parsed(new Batch(texts.length, columns), Rows.range(0, texts.length + 1), faults);
        };
    }

    private Vector column(byte[] @Nullable [] texts, Map<Integer, String> faults) {
        if (type.layout() != Layout.BYTES) {
            return numbers(texts, faults);
        }
        Utf8Check check = new Utf8Check();
        return Messages.bytes(IntStream.range(0, texts.length).boxed().toList(), index -> {
            byte[] text = texts[index];
            if (text == null || type == ScalarType.BINARY) {
                return text;
            }
            byte[] utf8 = isUtf8() ? (check.firstInvalid(text, 0, text.length) < 0 ? text : null) : transcoded(text);
            if (utf8 == null) {
                faults.put(index, "the text is not valid " + charset);
            }
            return utf8;
        });
    }

    private byte @Nullable [] transcoded(byte[] text) {
        try {
            return Charset.forName(charset)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(text))
                    .toString()
                    .getBytes(UTF_8);
        } catch (CharacterCodingException e) {
            return null;
        }
    }

    private Vector numbers(byte[] @Nullable [] texts, Map<Integer, String> faults) {
        int width = requireNonNull(WIDTHS.get(type));
        List<@Nullable Object> values = new ArrayList<>();
        for (byte[] text : texts) {
            if (text != null && text.length != width) {
                faults.put(values.size(), "a %s has %d bytes, not %d".formatted(type.sql(), width, text.length));
            }
            values.add(
                    text == null || text.length != width
                            ? null
                            : number(ByteBuffer.wrap(text).order(order())));
        }
        return Values.toVector(type, values);
    }

    private Object number(ByteBuffer bytes) {
        return switch (type) {
            case BOOLEAN -> bytes.get() != 0;
            case TINYINT -> (int) bytes.get();
            case SMALLINT -> (int) bytes.getShort();
            case INT -> bytes.getInt();
            case BIGINT -> bytes.getLong();
            case FLOAT -> (double) bytes.getFloat();
            default -> bytes.getDouble();
        };
    }

    @Override
    public Function<Batch, BytesVector> newEncoder() {
        if (type == ScalarType.BINARY || (type == ScalarType.STRING && isUtf8())) {
            return rows -> (BytesVector) rows.column(0).flatten();
        }
        return rows -> Messages.bytes(IntStream.range(0, rows.size()).boxed().toList(), row -> {
            Object value = Values.get(rows.column(0), row, type);
            return value == null ? null : type == ScalarType.STRING ? encoded(value.toString()) : bytesOf(value);
        });
    }

    private byte[] encoded(String text) {
        Charset target = Charset.forName(charset);
        if (!target.newEncoder().canEncode(text)) {
            throw Condition.TASK_WRITE_FAILED.error("A value has a character that the encoding %s lacks.", charset);
        }
        return text.getBytes(target);
    }

    private byte[] bytesOf(Object value) {
        byte[] array = new byte[requireNonNull(WIDTHS.get(type))];
        ByteBuffer bytes = ByteBuffer.wrap(array).order(order());
        switch (type) {
            case BOOLEAN -> bytes.put((byte) ((Boolean) value ? 1 : 0));
            case TINYINT -> bytes.put(((Number) value).byteValue());
            case SMALLINT -> bytes.putShort(((Number) value).shortValue());
            case INT -> bytes.putInt(((Number) value).intValue());
            case BIGINT -> bytes.putLong(((Number) value).longValue());
            case FLOAT -> bytes.putFloat(((Number) value).floatValue());
            default -> bytes.putDouble(((Number) value).doubleValue());
        }
        return array;
    }

    private boolean isUtf8() {
        return charset.equals(UTF_8.name());
    }

    private ByteOrder order() {
        return isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }
}
