package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.error.MullionException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.channels.Channels;
import java.util.List;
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
            exitCode = run(
                    new Streams(in, new FileOutputStream(FileDescriptor.out), err, Terminal.ofLauncher()), arguments);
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
        mullion.usageMessage()
                .description("Runs Spark's SQL and Flink's streaming SQL. Without a command, it opens a shell.");
        mullion.addSubcommand("sql", withHelp(SqlCommand.specification()));
        mullion.addSubcommand("submit", withHelp(SubmitCommand.specification()));
        mullion.addSubcommand("serve", withHelp(ServeCommand.specification()));
        CommandLine commandLine = new CommandLine(mullion)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(streams.out(), true, UTF_8));
        try {
            ParseResult parsed = commandLine.parseArgs(withCommand(arguments));
            if (CommandLine.printHelpIfRequested(parsed)) {
                return ExitCode.SUCCESS;
            }
            return run(parsed.subcommand(), streams);
        } catch (MullionException refused) {
            streams.report(refused.getMessage());
            return ExitCode.FAILURE;
        } catch (ParameterException wrong) {
            streams.report(String.valueOf(wrong.getMessage()));
            UnmatchedArgumentException.printSuggestions(wrong, streams.err());
            streams.report("See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return ExitCode.USAGE;
        }
    }

    private static int run(ParseResult command, Streams given) {
        String name = command.commandSpec().name();
        boolean isSql = name.equals("sql") || (name.equals("submit") && SubmitCommand.isSql(command));
        try (Displays displays = new Displays(command, given, isSql)) {
            return switch (name) {
                case "serve" -> new ServeCommand(command, displays.streams()).run();
                case "submit" -> new SubmitCommand(command, displays.streams()).run();
                default -> new SqlCommand(command, displays.streams()).run();
            };
        }
    }

    /** Options alone, or nothing, are for {@code sql}. */
    private static String[] withCommand(String... arguments) {
        boolean isSql = arguments.length == 0
                || (arguments[0].startsWith("-")
                        && !List.of("-h", "--help", "-V", "--version").contains(arguments[0]));
        return isSql ? Stream.concat(Stream.of("sql"), Stream.of(arguments)).toArray(String[]::new) : arguments;
    }

    static String version() {
        String version = Main.class.getPackage().getImplementationVersion();
        return "Mullion " + (version == null ? "(not packaged)" : version);
    }

    private static CommandSpec withHelp(CommandSpec command) {
        return command.version(version())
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
