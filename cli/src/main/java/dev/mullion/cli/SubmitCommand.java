package dev.mullion.cli;

import dev.mullion.Session;
import dev.mullion.cli.output.Format;
import dev.mullion.cli.script.StatementReader;
import dev.mullion.cli.submit.JarJob;
import dev.mullion.cli.submit.PythonJob;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Notices;
import dev.mullion.columns.setting.Jars;
import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code mullion submit}: runs a job as spark-submit does. */
record SubmitCommand(ParseResult options, Streams streams) {
    private static final String SQL = ".sql";
    private static final String CLASS = "--class";
    private static final String VERBOSE = "--verbose";

    static CommandSpec specification() {
        CommandSpec submit = CommandSpec.create().name("submit");
        submit.parser().stopAtPositional(true).overwrittenOptionsAllowed(true);
        submit.usageMessage()
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .description("Runs a PySpark script, a SQL script or a Java program, with spark-submit's flags.");
        return submit.addPositional(PositionalParamSpec.builder()
                        .index("0")
                        .required(true)
                        .type(String.class)
                        .paramLabel("JOB")
                        .description("A .py, .sql or .jar file.")
                        .build())
                .addPositional(PositionalParamSpec.builder()
                        .index("1..*")
                        .arity("0..*")
                        .type(List.class)
                        .auxiliaryTypes(String.class)
                        .paramLabel("ARGUMENT")
                        .description("Passed to the job.")
                        .build())
                .addOption(OptionSpec.builder(CLASS)
                        .type(String.class)
                        .paramLabel("CLASS")
                        .description("The main class of a jar.")
                        .build())
                .addMixin("session", SessionOptions.mixin())
                .addMixin("submit", SubmitFlags.mixin())
                .addOption(OptionSpec.builder("-v", VERBOSE)
                        .type(boolean.class)
                        .description("List the keys that are set.")
                        .build());
    }

    static boolean isSql(ParseResult options) {
        return endingOf(options).equals(SQL);
    }

    private static String endingOf(ParseResult options) {
        return options.matchedPositionalValue(0, "").toLowerCase(Locale.ROOT).replaceFirst("(?s).*\\.", ".");
    }

    int run() {
        try {
            Path job = localFile(options.matchedPositionalValue(0, ""));
            SessionOptions session = SessionOptions.of(options, streams);
            SubmitFlags.apply(options, session.settings(), streams);
            session.settings().putIfAbsent(SessionOptions.NAME, options.matchedOptionValue(CLASS, name(job)));
            if (options.hasMatchedOption(VERBOSE)) {
                // Values may be passwords.
                streams.note(
                        "These are set: " + new TreeSet<>(session.settings().keySet()));
            }
            return switch (endingOf(options)) {
                case ".py" -> runPython(job, session);
                case SQL -> runSql(job, session);
                case ".jar" -> runJar(job, session);
                default -> throw wrong(job + " is not a .py, .sql or .jar file.");
            };

        } catch (InterruptedException | ClosedByInterruptException stopped) {
            return ExitCode.INTERRUPTED;
        } catch (IOException failure) {
            streams.report("Cannot run the job: " + failure);
            return ExitCode.FAILURE;
        }
    }

    private int runPython(Path job, SessionOptions session) throws IOException, InterruptedException {
        noteClass();
        for (String key : List.of(SubmitFlags.FILES, SubmitFlags.PYTHON_FILES)) {
            SettingFlag.listed(session.settings(), key).forEach(file -> localFile(file.replaceFirst("#.*", "")));
        }
        try (Notices.Diversion ignored = Notices.divert(streams::note)) {
            return new PythonJob(job, arguments()).run(session.settings(), session.builder());
        }
    }

    private int runSql(Path job, SessionOptions session) throws IOException {
        noteClass();
        noteFiles(session.settings());
        if (!arguments().isEmpty()) {
            throw wrong("A SQL script takes no arguments, and options go before it: "
                    + arguments().getFirst());
        }
        try (InputStream script = Files.newInputStream(job);
                Session opened = session.builder().create();
                Warnings warnings = new Warnings(opened, streams)) {
            return new ScriptRun(opened, Format.TABLE.writer(streams.out()), streams, warnings, false)
                    .run(new StatementReader(script, false));
        }
    }

    private int runJar(Path job, SessionOptions session) throws InterruptedException {
        noteFiles(session.settings());
        SettingFlag.append(session.settings(), Jars.KEY, job.toString());
        Settings settings;
        // Only a session resolves the master and the other spellings of keys.
        try (Session resolved = session.builder().create()) {
            settings = new Settings(resolved.conf().getAll());
        }
        Optional<String> mainClass = Optional.of(options.matchedOptionValue(CLASS, ""));
        try (Notices.Diversion ignored = Notices.divert(streams::note)) {
            new JarJob(job, mainClass.filter(name -> !name.isEmpty()), arguments()).run(settings);
            return ExitCode.SUCCESS;
        } catch (InvocationTargetException thrown) {
            thrown.getTargetException().printStackTrace(streams.err());
            return ExitCode.FAILURE;
        }
    }

    private void noteClass() {
        if (options.hasMatchedOption(CLASS)) {
            streams.note(CLASS + " applies only to a jar.");
        }
    }

    private void noteFiles(Map<String, String> settings) {
        if (settings.containsKey(SubmitFlags.FILES) || settings.containsKey(SubmitFlags.PYTHON_FILES)) {
            streams.note("--files and --py-files apply only to Python. Other jobs read files by their paths.");
        }
    }

    private List<String> arguments() {
        return options.matchedPositionalValue(1, List.of());
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    private static Path localFile(String written) {
        Path file = Jars.localPath(written);
        if (!Files.exists(file)) {
            throw Condition.INVALID_PARAMETER_VALUE.error("There is no local file %s.", written);
        }
        return file;
    }

    private ParameterException wrong(String message) {
        return new ParameterException(options.commandSpec().commandLine(), message);
    }
}
