package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.cli.shell.ProgressBar;
import dev.mullion.status.StatusPage;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** What shows a command's jobs while they run: the status page if it is asked for, and a progress bar on a terminal. */
final class Displays implements AutoCloseable {
    private static final String UI = "--ui";
    private static final String UI_PORT = "--ui-port";

    private final @Nullable StatusPage page;
    private final @Nullable ProgressBar bar;
    private final Streams streams;

    /** @param ownsOutput whether all that reaches the terminal passes through {@link #streams}, as a bar needs */
    Displays(ParseResult options, Streams given, boolean ownsOutput) {
        page = options.hasMatchedOption(UI_PORT)
                ? StatusPage.start(options.matchedOptionValue(UI_PORT, 0))
                : options.hasMatchedOption(UI) ? StatusPage.start() : null;
        if (page != null) {
            given.report("The status page is at " + page.address());
        }
        bar = ownsOutput && given.terminal().shows() ? new ProgressBar(given.err()) : null;
        streams = bar == null
                ? given
                : new Streams(
                        given.in(),
                        bar.around(given.out()),
                        new PrintStream(bar.around(given.err()), true, UTF_8),
                        given.terminal());
    }

    static CommandSpec mixin() {
        return CommandSpec.create()
                .addOption(OptionSpec.builder(UI)
                        .type(boolean.class)
                        .description("Serve a status page and /metrics at localhost:4040.")
                        .build())
                .addOption(OptionSpec.builder(UI_PORT)
                        .type(int.class)
                        .paramLabel("PORT")
                        .description("Serve them on this port, or with 0 on any free one.")
                        .build());
    }

    /** The streams that the command must write to. */
    Streams streams() {
        return streams;
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
        if (page != null) {
            page.close();
        }
    }
}
