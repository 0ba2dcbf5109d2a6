package dev.mullion.formats.csv.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.text.Words;
import dev.mullion.formats.write.LineJoiner;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns columns of text into lines of CSV. A column in which no value needs quotes is copied as it is. */
public final class CsvEncoder {
    private static final int NONE = -1;
    private static final int MAX_ENTRIES_PER_ROW = 16;
    private static final long EACH_BYTE = 0x0101010101010101L;

    private final CsvStyle style;
    private final List<String> names;
    private final LineJoiner joiner;
    private final int quote;
    private final int comment;
    private final Bytes nullText;
    private final Bytes emptyText;

    /** By byte: whether a value that holds it needs quotes. */
    private final boolean[] needsQuotes = new boolean[256];

    /** By byte: what goes before it inside quotes, or 0. */
    private final byte[] escapes = new byte[256];

    /** In each byte, the first above all that need quotes, which lets most words pass at once. Negative beyond ASCII. */
    private final long firstHarmless;

    /** By column: the dictionary of the last batch, and its entries as fields. */
    private final FlatVector[] dictionaries;

    private final BytesVector[] fieldsOfEntries;

    /** A lone NULL is quoted, since a line with nothing on it is no row to a reader of files. */
    public CsvEncoder(CsvStyle style, List<String> names) {
        this(style, names, style.nullText().isEmpty() && names.size() == 1);
    }

    /** A lone NULL is a blank line, which tells it from the empty string. */
    public static CsvEncoder withBlankLines(CsvStyle style, List<String> names) {
        return new CsvEncoder(style, names, false);
    }

    private CsvEncoder(CsvStyle style, List<String> names, boolean quotesNull) {
        this.style = style;
        this.names = names;
        joiner = new LineJoiner(style.delimiter(), style.lineBreak());
        CsvStyle.Quoting quoting = style.quoting();
        quote = quoting.quote().isEmpty() ? NONE : quoting.quote().charAt(0);
        comment = style.comment().isEmpty() ? NONE : style.comment().charAt(0);
        nullText = Bytes.of(
                quotesNull || quoting.always()
                        ? quoting.quote() + style.nullText() + quoting.quote()
                        : style.nullText());
        emptyText = Bytes.of(style.emptyText());
        (quoting.causes() + "\r\n").chars().forEach(c -> needsQuotes[c] = true);
        needsQuotes[style.delimiter().getBytes(UTF_8)[0] & 0xFF] = true;
        needsQuotes[style.lineBreak().getBytes(UTF_8)[0] & 0xFF] = true;
        firstHarmless = EACH_BYTE
                * (1
                        + IntStream.range(0, needsQuotes.length)
                                .filter(c -> needsQuotes[c])
                                .max()
                                .orElseThrow());
        dictionaries = new FlatVector[names.size()];
        fieldsOfEntries = new BytesVector[names.size()];
        for (int pair = 0; pair < quoting.escapes().length(); pair += 2) {
            escapes[quoting.escapes().charAt(pair)] = (byte) quoting.escapes().charAt(pair + 1);
        }
    }

    public BytesVector header() {
        return encode(new Batch(
                1,
                names.stream()
                        .map(name -> Values.constant(ScalarType.STRING, name, 1))
                        .toArray(Vector[]::new)));
    }

    /** Each row of STRING columns with its line break. */
    public BytesVector encode(Batch texts) {
        Vector[] fields = new Vector[texts.width()];
        for (int column = 0; column < fields.length; column++) {
            // Without quotes, an entry that no row uses could fail the write.
            if (texts.column(column) instanceof DictionaryVector encoded
                    && quote != NONE
                    && encoded.dictionary().size() / MAX_ENTRIES_PER_ROW <= texts.size()) {
                if (dictionaries[column] != encoded.dictionary()) {
                    dictionaries[column] = encoded.dictionary();
                    fieldsOfEntries[column] = fields(encoded.dictionary(), column);
                }
                fields[column] = new DictionaryVector(texts.size(), fieldsOfEntries[column], encoded.ids());
            } else {
                fields[column] = fields(texts.column(column).flatten(), column);
            }
        }
        return joiner.join(fields);
    }

    private BytesVector fields(FlatVector texts, int column) {
        BytesVector values = (BytesVector) texts;
        return isPlain(values, column) ? values : toFields(values, column);
    }

    private boolean isPlain(BytesVector values, int column) {
        if (style.quoting().always() || style.trimsStart() || style.trimsEnd()) {
            return false;
        }
        byte[] data = values.data();
        int[] offsets = values.offsets();
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)
                    ? nullText.length() > 0
                    : offsets[row] == offsets[row + 1] || startsBadly(data[offsets[row]], column)) {
                return false;
            }
        }
        return !needsQuotes(data, offsets[0], offsets[values.size()]);
    }

    private boolean startsBadly(byte first, int column) {
        return (first & 0xFF) == quote || (column == 0 && (first & 0xFF) == comment);
    }

    private boolean needsQuotes(byte[] data, int start, int end) {
        int at = start;
        for (; firstHarmless > 0 && at <= end - Long.BYTES; at += Long.BYTES) {
            long word = Words.get(data, at);
            if (((word - firstHarmless) & ~word & Words.HIGH_BITS) != 0 && holdsAny(data, at, at + Long.BYTES)) {
                return true;
            }
        }
        return holdsAny(data, at, end);
    }

    private boolean holdsAny(byte[] data, int start, int end) {
        boolean needs = false;
        for (int at = start; at < end; at++) {
            needs |= needsQuotes[data[at] & 0xFF];
        }
        return needs;
    }

    private BytesVector toFields(BytesVector values, int column) {
        BytesBuilder fields = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                fields.append(nullText);
            } else {
                append(values.data(), values.offsets()[row], values.offsets()[row + 1], column, fields);
            }
            fields.endRow();
        }
        return fields.build(null);
    }

    private void append(byte[] data, int from, int to, int column, BytesBuilder field) {
        int start = from;
        int end = to;
        while (style.trimsStart() && start < end && (data[start] & 0xFF) <= ' ') {
            start++;
        }
        while (style.trimsEnd() && start < end && (data[end - 1] & 0xFF) <= ' ') {
            end--;
        }
        if (start == end) {
            field.append(emptyText);
        } else if (!style.quoting().always() && !startsBadly(data[start], column) && !needsQuotes(data, start, end)) {
            field.append(data, start, end);
        } else if (quote == NONE) {
            requireFitsUnquoted(new String(data, start, end - start, UTF_8), column);
            field.append(data, start, end);
        } else {
            appendQuoted(data, start, end, field);
        }
    }

    private void appendQuoted(byte[] data, int start, int end, BytesBuilder field) {
        byte[] out = field.reserve(2L * (end - start) + 2);
        int position = field.position();
        out[position++] = (byte) quote;
        for (int at = start; at < end; at++) {
            if (escapes[data[at] & 0xFF] != 0) {
                out[position++] = escapes[data[at] & 0xFF];
            }
            out[position++] = data[at];
        }
        out[position++] = (byte) quote;
        field.advanceTo(position);
    }

    private void requireFitsUnquoted(String value, int column) {
        if (Stream.of(style.delimiter(), style.lineBreak(), "\n", "\r").anyMatch(value::contains)
                || (column == 0 && value.charAt(0) == comment)) {
            throw Condition.TASK_WRITE_FAILED
                    .error(
                            "A value of the column %s holds a delimiter, a line break or a comment sign, so it needs quotes.",
                            names.get(column))
                    .hint("Remove the option that turns quotes off.");
        }
    }
}
