package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.Session;
import dev.mullion.cli.output.FileResultWriter;
import dev.mullion.cli.output.Format;
import dev.mullion.cli.output.ResultWriter;
import dev.mullion.cli.script.StatementReader;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code mullion sql}: its options, and the session and script that they name. */
record SqlCommand(ParseResult options, Streams streams) {
    private static final String EXECUTE = "-e";
    private static final String FORMAT = "--format";
    private static final String OUTPUT = "--output";
    private static final String CONTINUE = "--continue-on-error";

    static CommandSpec specification() {
        CommandSpec sql = CommandSpec.create().name("sql");
        sql.usageMessage()
                .sortOptions(false)
                .description(
                        "Runs SQL statements, separated by semicolons, from -e, a file or standard input. At a terminal, it opens a shell.");
        return sql.addPositional(PositionalParamSpec.builder()
                        .index("0")
                        .arity("0..1")
                        .type(String.class)
                        .paramLabel("FILE.sql")
                        .description("A script in UTF-8.")
                        .build())
                .addOption(OptionSpec.builder(EXECUTE)
                        .type(String.class)
                        .paramLabel("SQL")
                        .description("The statements themselves.")
                        .build())
                .addOption(OptionSpec.builder(FORMAT)
                        .type(Format.class)
                        .paramLabel("FORMAT")
                        .description("table (the default), csv, jsonl, or json for one line per statement.")
                        .build())
                .addOption(OptionSpec.builder("-o", OUTPUT)
                        .type(String.class)
                        .paramLabel("FILE")
                        .description("Write the result to a .parquet, .csv, .tsv, .json, .jsonl or .txt file.")
                        .build())
                .addOption(OptionSpec.builder(CONTINUE)
                        .type(boolean.class)
                        .description("Go on after a statement that fails.")
                        .build())
                .addMixin("session", SessionOptions.mixin());
    }

    int run() {
        Format format = options.matchedOptionValue(FORMAT, Format.TABLE);
        ResultWriter writer = writer(format);
        // A print table writes to System.out, and its lines would break a format that programs read.
        PrintStream usual = System.out;
        System.setOut(
                format == Format.TABLE ? new PrintStream(streams.out(), true, StandardCharsets.UTF_8) : streams.err());
        try (InputStream script = script();
                Session session = SessionOptions.of(options, streams).builder().create();
                Warnings warnings = new Warnings(session, streams)) {
            if (script == streams.in()
                    && streams.terminal().converses()
                    && format != Format.JSON
                    && !options.hasMatchedOption(OUTPUT)) {
                return new Shell(session, format, streams, warnings).run();
            }
            int exitCode = new ScriptRun(session, writer, streams, warnings, options.hasMatchedOption(CONTINUE))
                    .run(new StatementReader(script, format == Format.JSON));
            if (exitCode == ExitCode.SUCCESS && writer instanceof FileResultWriter file && !file.hasResult()) {
                streams.report("No statement was a query, so there is no result for " + OUTPUT + ".");
                return ExitCode.FAILURE;
            }
            return exitCode;

        } catch (ClosedByInterruptException stopped) {
            return ExitCode.INTERRUPTED;
        } catch (IOException unreadable) {
            streams.report("Cannot read the script: " + unreadable.getMessage());
            return ExitCode.FAILURE;
        } finally {
            System.setOut(usual);
        }
    }

    private ResultWriter writer(Format format) {
        if (!options.hasMatchedOption(OUTPUT)) {
            return format.writer(streams.out());
        }
        try {
            return new FileResultWriter(options.matchedOptionValue(OUTPUT, ""), format, streams.out());
        } catch (IllegalArgumentException unclear) {
            throw new ParameterException(options.commandSpec().commandLine(), unclear.getMessage(), unclear);
        }
    }

    private InputStream script() throws IOException {
        boolean hasFile = options.hasMatchedPositional(0);
        if (!options.hasMatchedOption(EXECUTE)) {
            return hasFile ? new FileInputStream(options.matchedPositionalValue(0, "")) : streams.in();
        }
        if (hasFile) {
            throw new ParameterException(
                    options.commandSpec().commandLine(), "Give -e or a file, not both. The SQL after -e needs quotes.");
        }
        return new ByteArrayInputStream(options.matchedOptionValue(EXECUTE, "").getBytes(UTF_8));
    }
}
