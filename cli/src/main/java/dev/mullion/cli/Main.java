package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.channels.Channels;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Chooses the command. Commands are declared in code, as picocli takes longer to start from annotations. */
public final class Main {
    private static final int SECONDS_TO_STOP = 10;

    private Main() {}

    public static void main(String[] arguments) {
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        // Unlike System.in, a channel stops waiting when its thread is interrupted.
        InputStream in = Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel());
        Thread main = Thread.currentThread();
        CountDownLatch ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(main, ended)));
        int exitCode;
        try {
            exitCode = run(new Streams(in, new FileOutputStream(FileDescriptor.out), err), arguments);
        } finally {
            ended.countDown();
        }
        System.exit(exitCode);
    }

    /** At Ctrl-C or SIGTERM, stops the running statement and gives its sinks time to finish their files. */
    private static void stop(Thread main, CountDownLatch ended) {
        // A submitted program may have called System.exit, which never returns.
        if (ended.getCount() == 0
                || Stream.of(main.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"))) {
            return;
        }
        main.interrupt();
        try {
            if (!ended.await(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
                System.err.println("The statement did not stop within " + SECONDS_TO_STOP + " seconds.");
            }
        } catch (InterruptedException again) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns the exit code. */
    static int run(Streams streams, String... arguments) {
        CommandSpec mullion = withHelp(CommandSpec.create().name("mullion"));
        mullion.usageMessage().description("Runs Spark's SQL and Flink's streaming SQL.");
        mullion.addSubcommand("sql", withHelp(SqlCommand.specification()));
        mullion.addSubcommand("submit", withHelp(SubmitCommand.specification()));
        mullion.addSubcommand("serve", withHelp(ServeCommand.specification()));
        CommandLine commandLine = new CommandLine(mullion)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(streams.out(), true, UTF_8));
        try {
            ParseResult parsed = commandLine.parseArgs(arguments);
            if (CommandLine.printHelpIfRequested(parsed)) {
                return ExitCode.SUCCESS;
            }
            if (!parsed.hasSubcommand()) {
                commandLine.usage(streams.err());
                return ExitCode.USAGE;
            }
            ParseResult command = parsed.subcommand();
            return switch (command.commandSpec().name()) {
                case "serve" -> new ServeCommand(command, streams).run();
                case "submit" -> new SubmitCommand(command, streams).run();
                default -> new SqlCommand(command, streams).run();
            };
        } catch (ParameterException wrong) {
            streams.report(String.valueOf(wrong.getMessage()));
            UnmatchedArgumentException.printSuggestions(wrong, streams.err());
            streams.report("See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return ExitCode.USAGE;
        }
    }

    private static CommandSpec withHelp(CommandSpec command) {
        String version = Main.class.getPackage().getImplementationVersion();
        return command.version("Mullion " + (version == null ? "(not packaged)" : version))
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help.")
                        .build())
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
    }
}
