package dev.mullion.cli;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Jars;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The flags of spark-submit that no other command has: those that work, those without effect and those refused. */
final class SubmitFlags {
    static final String FILES = "spark.files";
    static final String PYTHON_FILES = "spark.submit.pyFiles";

    private static final String PACKAGES = "spark.jars.packages";
    private static final String CLASS_PATH = "spark.driver.extraClassPath";
    private static final String DEPLOY_MODE = "spark.submit.deployMode";
    private static final String ARCHIVES = "spark.archives";

    private static final List<SettingFlag> SETTINGS = List.of(
            new SettingFlag("--py-files", "FILE,...", PYTHON_FILES, "The .py, .zip and .egg files to import from."),
            new SettingFlag("--files", "FILE,...", FILES, "Files for SparkFiles.get."),
            new SettingFlag("--packages", "PACKAGE,...", PACKAGES, "Only those whose work Mullion does itself."),
            new SettingFlag("--driver-class-path", "PATH", CLASS_PATH, "More jars, with colons between them."),
            new SettingFlag("--driver-java-options", "OPTIONS", "spark.driver.extraJavaOptions", "Options for Java."),
            new SettingFlag("--deploy-mode", "MODE", DEPLOY_MODE, "The program runs in this process in either mode."),
            new SettingFlag("--archives", "FILE,...", ARCHIVES, "Not supported."));

    /** The reason for each flag that takes a value and has no effect. */
    private static final Map<String, String> IDLE_OPTIONS = Map.of(
            "--queue", "a cluster's queue is chosen when the cluster starts",
            "--total-executor-cores", "--num-executors and --executor-cores size a job",
            "--repositories", "no package is fetched",
            "--exclude-packages", "no package is fetched",
            "--driver-library-path", "native libraries are found through LD_LIBRARY_PATH");

    private static final Map<String, String> IDLE_SWITCHES = Map.of(
            "--supervise", "the program runs in this process",
            "--load-spark-defaults", "only --properties-file is read");

    /** Ignoring these would run the job as someone else, or somewhere else. */
    private static final Map<String, String> REFUSED = Map.of(
            "--proxy-user", "Run the command as that user.",
            "--principal", "Log in with kinit first.",
            "--keytab", "Log in with kinit first.",
            "--remote", "To use a running server, set SPARK_REMOTE and run the script with Python.",
            "--kill", "Stop the command that runs the job.",
            "--status", "A job's status is the exit code of the command that runs it.");

    private static final Pattern BUILT_IN =
            Pattern.compile("(org\\.apache\\.spark:spark-(sql-kafka-0-10|hive|hadoop-cloud)_[\\d.]+"
                    + "|org\\.apache\\.kafka:kafka-clients|org\\.apache\\.hadoop:hadoop-aws"
                    + "|com\\.amazonaws:aws-java-sdk-bundle|software\\.amazon\\.awssdk:bundle"
                    + "|org\\.postgresql:postgresql|org\\.mariadb\\.jdbc:mariadb-java-client"
                    + "|mysql:mysql-connector-java|com\\.mysql:mysql-connector-j):[^:]+");

    private SubmitFlags() {}

    static CommandSpec mixin() {
        CommandSpec mixin = CommandSpec.create();
        SETTINGS.forEach(flag -> mixin.addOption(flag.option()));
        IDLE_OPTIONS.keySet().forEach(name -> mixin.addOption(hidden(name, String.class)));
        IDLE_SWITCHES.keySet().forEach(name -> mixin.addOption(hidden(name, boolean.class)));
        REFUSED.keySet().forEach(name -> mixin.addOption(hidden(name, String.class)));
        return mixin;
    }

    private static OptionSpec hidden(String name, Class<?> type) {
        return OptionSpec.builder(name).type(type).hidden(true).build();
    }

    static void apply(ParseResult options, Map<String, String> settings, Streams streams) {
        for (OptionSpec option : options.matchedOptions()) {
            String name = option.longestName();
            if (REFUSED.containsKey(name)) {
                throw Condition.UNSUPPORTED_FEATURE
                        .error("%s is not supported.", name)
                        .hint(REFUSED.get(name));
            }
            String reason = IDLE_OPTIONS.getOrDefault(name, IDLE_SWITCHES.get(name));
            if (reason != null) {
                streams.note(name + " does not apply: " + reason + ".");
            }
        }
        SETTINGS.forEach(flag -> flag.copy(options, settings));
        checkDeployMode(settings.getOrDefault(DEPLOY_MODE, "client"), streams);
        SettingFlag.listed(settings, PACKAGES).forEach(coordinates -> checkPackage(coordinates, streams));
        if (!SettingFlag.listed(settings, ARCHIVES).isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("--archives is not supported.")
                    .hint("Unpack the archive where the job runs, or give Python modules with --py-files.");
        }
        for (String entry : settings.getOrDefault(CLASS_PATH, "").split(File.pathSeparator)) {
            if (!entry.isBlank()) {
                SettingFlag.append(settings, Jars.KEY, entry);
            }
        }
    }

    private static void checkDeployMode(String mode, Streams streams) {
        if (mode.equals("cluster")) {
            streams.note("--deploy-mode cluster does not apply: the program runs here, and its jobs on the master.");
        } else if (!mode.equals("client")) {
            throw Condition.INVALID_CONF_VALUE.error("The deploy mode must be client or cluster, not '%s'.", mode);
        }
    }

    private static void checkPackage(String coordinates, Streams streams) {
        if (!BUILT_IN.matcher(coordinates).matches()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The package %s cannot be used, since Mullion fetches none.", coordinates)
                    .hint("Give a JDBC driver or a jar of functions with --jars. Extensions of Spark do not run here.");
        }
        streams.note("The package " + coordinates + " is not needed: Mullion has what it does built in.");
    }
}
