package dev.mullion.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** Reads the options of a benchmark, and runs it. */
final class Commands {
    private Commands() {}

    /** Returns the exit status. An {@link IOException} is a message for the user. */
    static int execute(Callable<Integer> benchmark, PrintWriter out, String... arguments) {
        return new CommandLine(benchmark)
                .setOut(out)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof IOException)) {
                        throw failure;
                    }
                    command.getErr().println(failure.getMessage());
                    return 1;
                })
                .execute(arguments);
    }

    static int execute(Callable<Integer> benchmark, String... arguments) {
        return execute(benchmark, new PrintWriter(System.out, true, UTF_8), arguments);
    }
}
