package dev.mullion.cli.output;

import java.io.OutputStream;

/** The values of {@code --format}. */
public enum Format {
    TABLE,
    CSV,
    JSONL,
    JSON;

    public ResultWriter writer(OutputStream out) {
        return switch (this) {
            case TABLE -> new TableWriter(out);
            case CSV -> new CsvResultWriter(out);
            case JSONL -> new JsonLinesWriter(out);
            case JSON -> new ProtocolWriter(out);
        };
    }
}
