package dev.mullion.connector.kafka.sql;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.connector.kafka.format.MessageFormat;
import dev.mullion.connector.kafka.format.Parsed;
import dev.mullion.connector.kafka.read.Decoding;
import dev.mullion.connector.kafka.read.MessagePart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Makes the wanted columns of a table from messages, on one thread. */
final class RowDecoder {
    static final List<MessagePart> LETTER_PARTS = List.of(
            MessagePart.TOPIC,
            MessagePart.PARTITION,
            MessagePart.OFFSET,
            MessagePart.TIMESTAMP,
            MessagePart.KEY,
            MessagePart.VALUE);

    private static final int NONE = -1;

    /**
     * What is read.
     *
     * @param fields positions in the layout's schema. The one after its end says whether the message deletes its key.
     * @param isUpserts whether a message without a value is a row, and the key's columns are always taken from the key
     * @param hasLetters whether a message that cannot be parsed is a row with a letter, rather than an error
     */
    record Wanted(RowLayout layout, List<Integer> fields, boolean isUpserts, boolean hasLetters) implements Decoding {
        @Override
        public Function<List<ConsumerRecord<byte[], byte[]>>, Batch> newDecoder() {
            return new RowDecoder(this)::decode;
        }
    }

    /** The parser of the key or the value, and the table's columns that it gives. */
    private record Reader(MessageFormat.Parser parser, List<Integer> columns, boolean isKey) {
        Parsed parse(List<ConsumerRecord<byte[], byte[]>> messages) {
            byte[][] texts = new byte[messages.size()][];
            for (int index = 0; index < texts.length; index++) {
                texts[index] =
                        isKey ? messages.get(index).key() : messages.get(index).value();
            }
            return parser.parse(texts);
        }
    }

    private final Wanted wanted;
    private final List<DataType> types;
    private final Reader values;
    private final @Nullable Reader keys;

    private RowDecoder(Wanted wanted) {
        this.wanted = wanted;
        types = wanted.layout().schema().types();
        RowLayout.Side key = wanted.layout().key();
        RowLayout.Side value = wanted.layout().value();
        // Where both hold a column, the value's counts, unless there may be no value.
        List<Integer> ofKey = key == null
                ? List.of()
                : key.columns().stream()
                        .filter(column -> wanted.isUpserts() || !value.columns().contains(column))
                        .toList();
        values = reader(
                value,
                value.columns().stream()
                        .filter(column -> !ofKey.contains(column))
                        .toList(),
                false);
        keys = key == null || ofKey.isEmpty() ? null : reader(key, ofKey, true);
    }

    static StructType letterType() {
        StructType letter = new StructType();
        for (MessagePart part : LETTER_PARTS) {
            letter = letter.add(part.name().toLowerCase(Locale.ROOT), part.type());
        }
        return letter.add("error", ScalarType.STRING);
    }

    /** Which messages are dead letters must not depend on the columns that a query uses. */
    private Reader reader(RowLayout.Side side, List<Integer> offered, boolean isKey) {
        List<Integer> read = offered.stream()
                .filter(column -> wanted.hasLetters() || wanted.fields().contains(column))
                .toList();
        return new Reader(
                side.format()
                        .newParser(read.stream().map(side.columns()::indexOf).toList()),
                read,
                isKey);
    }

    private Batch decode(List<ConsumerRecord<byte[], byte[]>> messages) {
        Parsed value = values.parse(messages);
        Parsed key = keys == null ? null : keys.parse(messages);
        if (value.isRowForRow() && (key == null || key.isRowForRow())) {
            return assemble(messages, value.rows(), key == null ? null : key.rows(), null);
        }
        List<ConsumerRecord<byte[], byte[]>> owners = new ArrayList<>();
        List<@Nullable Object> errors = new ArrayList<>();
        IntStream.Builder valueRows = IntStream.builder();
        IntStream.Builder keyRows = IntStream.builder();
        for (int index = 0; index < messages.size(); index++) {
            ConsumerRecord<byte[], byte[]> message = messages.get(index);
            String fault = faultOf(index, key, value);
            if (fault != null && !wanted.hasLetters()) {
                throw Decoding.malformed(message, fault)
                        .hint(
                                "To set such messages aside, name a table for them in the option 'scan.dead-letter-table'.");
            }
            boolean hasNoValue = fault != null || (wanted.isUpserts() && message.value() == null);
            for (int row = 0; row < (hasNoValue ? 1 : value.rowsOf(index)); row++) {
                owners.add(message);
                errors.add(fault);
                valueRows.add(hasNoValue ? NONE : value.starts()[index] + row);
                keyRows.add(key == null || fault != null || key.rowsOf(index) == 0 ? NONE : key.starts()[index]);
            }
        }
        if (owners.isEmpty()) {
            return new Batch(0);
        }
        return assemble(
                owners,
                take(values, value, valueRows),
                keys == null || key == null ? null : take(keys, key, keyRows),
                Values.toVector(ScalarType.STRING, errors));
    }

    private @Nullable String faultOf(int index, @Nullable Parsed key, Parsed value) {
        if (key != null && key.faults().containsKey(index)) {
            return "in the key, " + key.faults().get(index);
        }
        if (key != null && (key.rowsOf(index) > 1 || (wanted.isUpserts() && key.rowsOf(index) == 0))) {
            return "the key holds " + key.rowsOf(index) + " rows, not one";
        }
        return value.faults().get(index);
    }

    private Batch take(Reader reader, Parsed parsed, IntStream.Builder chosen) {
        int[] rows = chosen.build().toArray();
        Vector[] columns = new Vector[reader.columns().size()];
        Arrays.setAll(
                columns,
                column -> Vectors.takeOrNull(
                        parsed.rows().column(column), types.get(reader.columns().get(column)), rows, rows.length));
        return new Batch(rows.length, columns);
    }

    /** The arguments are aligned: each has an entry for each row. */
    private Batch assemble(
            List<ConsumerRecord<byte[], byte[]>> messages,
            Batch value,
            @Nullable Batch key,
            @Nullable FlatVector errors) {
        int physical = wanted.layout().physical().fields().size();
        List<Vector> columns = new ArrayList<>();
        for (int field : wanted.fields()) {
            if (field == types.size()) {
                columns.add(Values.toVector(
                        ScalarType.BOOLEAN,
                        messages.stream()
                                .map(message -> message.value() == null)
                                .toList()));
            } else if (field >= physical) {
                columns.add(wanted.layout().metadata().get(field - physical).of(messages));
            } else if (values.columns().contains(field)) {
                columns.add(value.column(values.columns().indexOf(field)));
            } else {
                columns.add(requireNonNull(key)
                        .column(requireNonNull(keys).columns().indexOf(field)));
            }
        }
        if (wanted.hasLetters()) {
            columns.add(letters(messages, errors));
        }
        return new Batch(messages.size(), columns.toArray(Vector[]::new));
    }

    private static Vector letters(List<ConsumerRecord<byte[], byte[]>> messages, @Nullable FlatVector errors) {
        if (errors == null) {
            return Values.constant(letterType(), null, messages.size());
        }
        List<Vector> parts = new ArrayList<>();
        LETTER_PARTS.forEach(part -> parts.add(part.of(messages)));
        parts.add(errors);
        return new StructVector(messages.size(), parts, errors.nulls());
    }
}
