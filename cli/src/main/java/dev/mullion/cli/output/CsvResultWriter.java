package dev.mullion.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.mullion.Result;
import dev.mullion.RunReport;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes RFC 4180 CSV under a header. NULL is an empty field, and the empty string is {@code ""}. */
final class CsvResultWriter implements ResultWriter {
    private final CsvWriter csv;

    /** Held back until there is a row, so that a query that fails at once leaves nothing that looks like an answer. */
    private @Nullable List<String> header;

    CsvResultWriter(OutputStream out) {
        csv = CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).build(out);
    }

    @Override
    public RunReport write(Result result) throws IOException {
        ResultRows rows = new ResultRows(result);
        header = rows.schema().names();
        try {
            RunReport report = rows.text(
                    row -> {
                        writeHeader();
                        csv.writeRecord(row);
                    },
                    csv);
            writeHeader();
            return report;
        } finally {
            csv.flush();
        }
    }

    private void writeHeader() {
        if (header != null) {
            csv.writeRecord(header);
            header = null;
        }
    }
}
