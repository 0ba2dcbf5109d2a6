package dev.mullion.connector.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StatelessOperator;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.time.Zone;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns each row into a line of CSV with its line break. The text stays UTF-8 bytes from the casts to the file. */
final class CsvEncoder extends StatelessOperator {
    private final StructType schema;
    private final Evaluator toText;
    private final Output output;
    private final byte[] delimiter;
    private final byte[] quote;
    private final byte[] nullText;
    private final boolean[] isInstant;
    /** By byte: whether a value that holds it needs quotes. */
    private final boolean[] needsQuotes = new boolean[256];
    /** By byte: whether it is written twice inside quotes. */
    private final boolean[] isDoubled = new boolean[256];

    private CsvEncoder(StructType schema, FlinkCsv csv, Evaluator toText, Output output) {
        this.schema = schema;
        this.toText = toText;
        this.output = output;
        delimiter = csv.delimiter().getBytes(UTF_8);
        quote = csv.quote().getBytes(UTF_8);
        String nullLiteral = csv.nullLiteral() == null ? "" : csv.nullLiteral();
        // A line with nothing on it is no row to a reader.
        boolean wouldBeBlank = nullLiteral.isEmpty() && schema.fields().size() == 1;
        nullText = (wouldBeBlank ? csv.quote().repeat(2) : nullLiteral).getBytes(UTF_8);
        isInstant = new boolean[schema.fields().size()];
        for (int column = 0; column < isInstant.length; column++) {
            isInstant[column] = schema.types().get(column) == ScalarType.TIMESTAMP;
        }
        (csv.quote() + csv.escape()).chars().forEach(c -> isDoubled[c] = true);
        (csv.quote() + csv.escape() + "\r\n" + (csv.allowsComments() ? "#" : ""))
                .chars()
                .forEach(c -> needsQuotes[c] = true);
        needsQuotes[delimiter[0] & 0xFF] = true;
    }

    static OperatorFactory factory(StructType schema, FlinkCsv csv, Settings settings) {
        BindContext inUtc = new BindContext(settings, Zone.of("UTC"), 0);
        List<Column> columns = schema.fields().stream()
                .map(field -> Column.fresh(field.name(), field.type(), true))
                .toList();
        List<Expression> texts = columns.stream()
                .map(column -> Casts.explicit(column, ScalarType.STRING, inUtc))
                .toList();
        return context ->
                new CsvEncoder(schema, csv, new Evaluator(texts, columns, context.unparsed()), new Output(context));
    }

    @Override
    public void push(int input, Batch batch) {
        Batch texts = toText.evaluate(batch);
        BytesVector[] columns = new BytesVector[texts.width()];
        long bytes = 0;
        for (int column = 0; column < columns.length; column++) {
            columns[column] = (BytesVector) texts.column(column).flatten();
            bytes += columns[column].offsets()[batch.size()] - columns[column].offsets()[0] + 2L * batch.size();
        }
        BytesBuilder lines = new BytesBuilder(batch.size(), 0);
        lines.reserve(bytes);
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < columns.length; column++) {
                if (column > 0) {
                    for (byte part : delimiter) {
                        lines.append(part);
                    }
                }
                appendField(columns[column], column, row, lines);
            }
            lines.append((byte) '\n');
            lines.endRow();
        }
        output.set(new Batch(batch.size(), lines.build(null)));
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    private void appendField(BytesVector values, int column, int row, BytesBuilder line) {
        if (values.isNull(row)) {
            line.append(nullText, 0, nullText.length);
            return;
        }
        byte[] text = values.data();
        int start = values.offsets()[row];
        int end = values.offsets()[row + 1];
        boolean isQuoted = start == end;
        for (int at = start; at < end; at++) {
            isQuoted |= needsQuotes[text[at] & 0xFF];
        }
        if (isQuoted && quote.length == 0) {
            requireFitsUnquoted(values.get(row).toString(), column);
            isQuoted = false;
        }
        if (isQuoted) {
            line.append(quote[0]);
            for (int at = start; at < end; at++) {
                line.append(text[at]);
                if (isDoubled[text[at] & 0xFF]) {
                    line.append(text[at]);
                }
            }
        } else {
            line.append(text, start, end);
        }
        if (isInstant[column]) {
            line.append((byte) 'Z');
        }
        if (isQuoted) {
            line.append(quote[0]);
        }
    }

    private void requireFitsUnquoted(String value, int column) {
        if (value.contains(new String(delimiter, UTF_8))
                || value.contains("\n")
                || value.contains("\r")
                || (column == 0 && needsQuotes['#'] && value.startsWith("#"))) {
            throw PartFiles.WRITE_FAILED
                    .error(
                            "A value of the column %s holds a delimiter, a line break or a comment sign, so it needs quotes.",
                            schema.names().get(column))
                    .hint("Remove the option 'csv.disable-quote-character'.");
        }
    }
}
