package dev.mullion.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.CorruptRecords;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.text.Ascii;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Parses and types strings that each hold one record, as Spark's {@code from_csv} and {@code schema_of_csv} do. */
public final class CsvStrings {
    private static final String CORRUPT_OPTION = "columnnameofcorruptrecord";

    /** Room for reading whole words past the last value. */
    private static final Pattern NAMED_DOUBLE = Pattern.compile("-?Inf|\\s*[-+]?(NaN|Infinity)\\s*");

    private final FormatOptions written;
    private final CsvOptions options;
    private final Fields fields;
    private final BytesBuilder line = new BytesBuilder(1);

    /** For one thread. */
    public CsvStrings(FormatOptions written) {
        this.written = written;
        Map<String, String> values = new HashMap<>(written.values());
        values.remove(CORRUPT_OPTION);
        // One map of options often serves to_csv too.
        values.keySet().removeAll(List.of("quoteall", "escapequotes"));
        values.putIfAbsent("escape", "\\");
        options = CsvOptions.ofRecord(values, written.settings());
        fields = new Fields(options.dialect(), options.dialect().escape());
    }

    /** A struct for each text. Its fields are those that {@link CsvValue#canRead} takes. */
    public Vector parse(BytesVector texts, StructType schema, Mode mode) {
        int size = texts.size();
        int corruptAt = CorruptRecords.indexIn(schema, written);
        List<Field> stored = new ArrayList<>(schema.fields());
        if (corruptAt >= 0) {
            stored.remove(corruptAt);
        }
        CorruptRecords corrupt = new CorruptRecords();
        BiConsumer<Integer, Supplier<String>> reject = (row, reason) -> {
            if (mode == Mode.FAILFAST) {
                throw TextErrors.MALFORMED
                        .error("%s: %s.", TextErrors.shown(texts.get(row)), reason.get())
                        .hint(TextErrors.TO_GET_NULL);
            }
            corrupt.set(row, texts.get(row));
        };
        long[] spans = new long[stored.size() * size];
        byte[] values = split(
                texts, stored, spans, row -> reject.accept(row, () -> "the number of fields is not " + stored.size()));
        List<Vector> columns = new ArrayList<>();
        for (Field field : stored) {
            Cells cells = new Cells(values, spans, columns.size() * size, size);
            columns.add(convert(
                    cells,
                    field.type(),
                    row -> reject.accept(
                            row,
                            () -> "the field " + field.name() + " is not a valid "
                                    + field.type().sql())));
        }
        if (corruptAt >= 0) {
            columns.add(corruptAt, corrupt.take(size));
        }
        return new StructVector(size, columns, texts.nulls());
    }

    /** The first of Spark's types that takes each field. */
    public StructType typeOf(String record) {
        read(Bytes.of(record));
        if (fields.width() > Sample.MAX_COLUMNS) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "The text has %d fields, and the limit is %d.", fields.width(), Sample.MAX_COLUMNS);
        }
        List<Field> typed = new ArrayList<>();
        for (int field = 0; field < fields.count(); field++) {
            Bytes value = new Bytes(fields.values(), fields.start(field), fields.end(field));
            typed.add(new Field("_c" + field, typeOf(value), true));
        }
        return new StructType(typed);
    }

    private DataType typeOf(Bytes value) {
        Cells cell = Cells.of(value);
        List<DataType> candidates = new ArrayList<>(List.of(ScalarType.INT, ScalarType.BIGINT));
        if (value.toString().matches("[-+]?[1-9]\\d{0,37}")) {
            candidates.add(new DecimalType(new BigDecimal(value.toString()).precision(), 0));
        }
        candidates.add(ScalarType.DOUBLE);
        if (options.patternFor(ScalarType.DATE) != null || value.toString().matches("\\d{4}-\\d\\d-\\d\\d")) {
            candidates.add(ScalarType.DATE);
        }
        candidates.addAll(List.of(ScalarType.TIMESTAMP, ScalarType.BOOLEAN));
        return candidates.stream()
                .filter(type -> !convert(cell, type, row -> {}).isNull(0))
                .findFirst()
                .orElse(ScalarType.STRING);
    }

    /** Fills {@code spans} column by column, and gives the text that they are spans of. */
    private byte[] split(BytesVector texts, List<Field> stored, long[] spans, IntConsumer wrongWidth) {
        int width = stored.size();
        Arrays.fill(spans, Cells.MISSING);
        BytesBuilder values = new BytesBuilder(texts.size());
        // Index 0 marks a quoted empty field.
        values.append((byte) 0);
        for (int row = 0; row < texts.size(); row++) {
            if (texts.isNull(row)) {
                continue;
            }
            read(texts.get(row));
            if (fields.count() != width && texts.get(row).length() > 0) {
                wrongWidth.accept(row);
            }
            for (int field = 0; field < Math.min(width, fields.count()); field++) {
                int start = values.position();
                values.append(valueOf(field, stored.get(field).type()));
                spans[field * texts.size() + row] = Cells.span(start, values.position(), fields.isQuoted(field));
            }
        }
        return values.reserve(Cells.PADDING);
    }

    /** Spark reads whole numbers and decimals as Java does, in the digits of any script. */
    private Bytes valueOf(int field, DataType type) {
        Bytes value = new Bytes(fields.values(), fields.start(field), fields.end(field));
        if (value.length() == 0
                || value.array()[value.end() - 1] >= 0
                || !(type.isIntegral() || type instanceof DecimalType)) {
            return value;
        }
        StringBuilder ascii = new StringBuilder();
        value.toString()
                .chars()
                .forEach(c -> ascii.append((char) (Character.isDigit(c) ? '0' + Character.digit(c, 10) : c)));
        return Bytes.of(ascii.toString());
    }

    private void read(Bytes record) {
        line.advanceTo(0);
        line.append(record);
        line.append((byte) '\n');
        fields.readAlone(line.reserve(1), record.length());
    }

    private Vector convert(Cells cells, DataType type, IntConsumer reject) {
        boolean[] nulls = Objects.requireNonNullElse(
                cells.nulls(options.nullValue().getBytes(UTF_8)), new boolean[cells.count()]);
        for (int row = 0; row < cells.count() && type.isNumeric(); row++) {
            if (!nulls[row] && !isSpelledAsSparkWants(cells.get(row), type)) {
                reject.accept(row);
                nulls[row] = true;
            }
        }
        Column column = new Column("", type, options.patternFor(type), null, false);
        return Converter.of(column, options.zone()).convert(cells, Nulls.ifAny(nulls, cells.count()), reject);
    }

    /** The file reader also takes spaces around whole numbers and decimals, and NaN and Inf in any case. */
    private static boolean isSpelledAsSparkWants(Bytes number, DataType type) {
        if (number.length() == 0) {
            return false;
        }
        byte first = number.array()[number.start()];
        byte last = number.array()[number.end() - 1];
        if (type != ScalarType.DOUBLE && type != ScalarType.FLOAT) {
            return first > ' ' && last > ' ';
        }
        return Ascii.isDigit(last)
                || number.toString().chars().anyMatch(Character::isDigit)
                || NAMED_DOUBLE.matcher(number.toString()).matches();
    }
}
