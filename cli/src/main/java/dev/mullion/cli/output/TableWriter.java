package dev.mullion.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.Result;
import dev.mullion.RunReport;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Writes results for people to read. */
final class TableWriter implements ResultWriter {
    private final Writer out;
    private boolean first = true;

    TableWriter(OutputStream out) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    }

    @Override
    public RunReport write(Result result) throws IOException {
        if (!first) {
            out.write('\n');
        }
        first = false;
        ResultRows rows = new ResultRows(result);
        try {
            if (result.kind() == Result.Kind.TEXT) {
                return rows.textBatches(
                        ResultRows.byRow(row -> out.write(TerminalText.lines(String.valueOf(row[0])) + "\n")), out);
            }
            Grid grid = new Grid(rows.schema(), result.isLive(), out);
            RunReport report = rows.textBatches(ResultRows.byRow(grid::add), grid::flush);
            grid.finish();
            return report;
        } finally {
            out.flush();
        }
    }
}
