package dev.mullion.cli.output;

import dev.mullion.Result;
import dev.mullion.RunReport;
import dev.mullion.columns.setting.Settings;
import dev.mullion.formats.csv.write.CsvEncoder;
import dev.mullion.formats.csv.write.CsvStyle;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** Writes RFC 4180 CSV under a header. NULL is an empty field, and the empty string is {@code ""}. */
final class CsvResultWriter implements ResultWriter {
    private static final CsvStyle STYLE =
            CsvStyle.of(CsvStyle.options(Map.of("escape", "\"", "lineSep", "\r\n"), Settings.DEFAULTS));

    private final OutputStream out;

    /** It is held back until there is a row, so that a query that fails at once leaves nothing that looks like an answer. */
    private boolean owesHeader;

    CsvResultWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public RunReport write(Result result) throws IOException {
        ResultRows rows = new ResultRows(result);
        CsvEncoder encoder = CsvEncoder.withBlankLines(STYLE, rows.schema().names());
        owesHeader = true;
        RunReport report = rows.textBatches(
                batch -> {
                    writeHeader(encoder);
                    ResultRows.writeLines(encoder.encode(batch), out);
                },
                out);
        writeHeader(encoder);
        out.flush();
        return report;
    }

    private void writeHeader(CsvEncoder encoder) throws IOException {
        if (owesHeader) {
            owesHeader = false;
            ResultRows.writeLines(encoder.header(), out);
        }
    }
}
