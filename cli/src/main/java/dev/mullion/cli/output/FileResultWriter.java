package dev.mullion.cli.output;

import dev.mullion.Result;
import dev.mullion.RunReport;
import dev.mullion.columns.error.Condition;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a script's one result to the file of {@code --output}. Plans still go to standard output. */
public final class FileResultWriter implements ResultWriter {
    private static final Pattern EXTENSION =
            Pattern.compile("(?s).*\\.(?:(csv|tsv|jsonl?|ndjson|txt)(?:\\.gz)?|(parquet))");

    private final String file;
    private final String extension;
    private final ResultWriter terminal;
    private boolean hasResult;

    /** The file's name says its format, unless it says nothing and {@code chosen} is a format for data. */
    public FileResultWriter(String file, Format chosen, OutputStream out) {
        this.file = file;
        terminal = Format.TABLE.writer(out);
        Matcher name = EXTENSION.matcher(file.toLowerCase(Locale.ROOT));
        String ofChoice = chosen == Format.CSV ? "csv" : "json";
        if (name.matches()) {
            extension = Objects.requireNonNullElse(name.group(1), "parquet");
        } else if (chosen != Format.TABLE) {
            extension = ofChoice;
        } else {
            throw new IllegalArgumentException("The name of " + file + " does not tell its format."
                    + " End it in .parquet, .csv, .tsv, .json, .jsonl or .txt, or give --format csv or jsonl.");
        }
        if (chosen != Format.TABLE && !extension.contains(ofChoice)) {
            throw new IllegalArgumentException("The name of " + file + " tells another format than --format does.");
        }
    }

    /** Whether a query has been run for the file, with or without success. */
    public boolean hasResult() {
        return hasResult;
    }

    @Override
    public RunReport write(Result result) throws IOException {
        if (result.kind() != Result.Kind.TABLE) {
            return terminal.write(result);
        }
        if (hasResult) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "--output takes one result, and %s is for an earlier query's.", file);
        }
        hasResult = true;
        Map<String, String> options = new HashMap<>();
        if (file.toLowerCase(Locale.ROOT).endsWith(".gz")) {
            options.put("compression", "gzip");
        }
        return switch (extension) {
            case "parquet" -> result.saveAs(file, "parquet", options);
            case "txt" -> result.asText().saveAs(file, "text", options);
            case "csv", "tsv" -> {
                options.putAll(Map.of("header", "true", "escape", "\""));
                options.putAll(extension.equals("csv") ? Map.of("lineSep", "\r\n") : Map.of("sep", "\t"));
                yield result.asText().saveAs(file, "csv", options);
            }
            default -> {
                options.put("ignoreNullFields", "false");
                yield result.saveAs(file, "json", options);
            }
        };
    }
}
