package dev.mullion.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mullion.Result;
import dev.mullion.RunReport;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import java.io.IOException;
import java.io.OutputStream;

/** The statement protocol: exactly one line of JSON for each statement, holding its result or its error. */
final class ProtocolWriter implements ResultWriter {
    private final OutputStream out;

    ProtocolWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public boolean answersEveryStatement() {
        return true;
    }

    @Override
    public RunReport write(Result result) throws IOException {
        if (result.isEndless()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("This query never ends, so it has no final table to answer with.")
                    .hint("--format jsonl, csv and table print rows as they come.");
        }
        // A query can fail after its first rows, and then its line must be the error alone.
        try (Spool line = new Spool()) {
            RunReport report = writeResult(result, line);
            line.copyTo(out);
            out.flush();
            return report;
        }
    }

    @Override
    public void writeError(String condition, String message) throws IOException {
        try (JsonGenerator json = Json.generator(out)) {
            json.writeStartObject();
            json.writeObjectFieldStart("error");
            json.writeStringField("condition", condition);
            json.writeStringField("message", message);
            json.writeEndObject();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private static RunReport writeResult(Result result, OutputStream line) throws IOException {
        try (JsonGenerator json = Json.generator(line)) {
            json.writeStartObject();
            json.writeArrayFieldStart("columns");
            for (Field column : result.schema().fields()) {
                json.writeStartObject();
                json.writeStringField("name", column.name());
                json.writeStringField("type", column.type().simpleName());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("rows");
            RunReport report = new ResultRows(result)
                    .batches(
                            type -> ScalarType.STRING,
                            ResultRows.byRow(row -> {
                                json.writeStartArray();
                                for (String text : row) {
                                    json.writeString(text);
                                }
                                json.writeEndArray();
                            }),
                            json);
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
            return report;
        }
    }
}
