package dev.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SQL scripts, jars and flags. Python scripts are tested from conformance/submit. */
class SubmitTest {
    private static final String PROGRAM = """
            import dev.mullion.Session;
            import java.nio.file.*;

            public class Job {
                public static void main(String[] arguments) throws Exception {
                    if (arguments.length == 0) {
                        throw new IllegalStateException("No arguments");
                    }
                    try (Session session = Session.builder().master("local").config("own", "code").getOrCreate()) {
                        var conf = session.conf();
                        String facts = String.join(" ", arguments[1], conf.get("mullion.threads"), conf.get("own"),
                                conf.get("given", "none"), conf.get("spark.app.name"));
                        new Thread(() -> write(arguments[0], facts)).start();
                    }
                }

                static void write(String file, String text) {
                    try {
                        Thread.sleep(100);
                        Files.writeString(Path.of(file), text);
                    } catch (Exception e) {
                        throw new IllegalStateException(e);
                    }
                }
            }

            class SparkJob {
                public static void main(String[] arguments) {
                    org.apache.spark.Absent.start();
                }
            }
            """;

    @TempDir
    static Path folder;

    private static String script;
    private static String jar;

    @BeforeAll
    static void writeJobs() throws IOException {
        script = Files.writeString(folder.resolve("job.sql"), "SET spark.app.name; SELECT 6 * 7 AS answer")
                .toString();
        Path program = Files.writeString(folder.resolve("Job.java"), PROGRAM);
        Path spark = Files.writeString(
                folder.resolve("Absent.java"),
                "package org.apache.spark; public class Absent { public static void start() {} }");
        String[] arguments = {"-proc:none", "-d", folder.toString(), program.toString(), spark.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, "Job");
        jar = folder.resolve("job.jar").toString();
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(Path.of(jar)), manifest)) {
            for (String name : new String[] {"Job.class", "SparkJob.class"}) {
                out.putNextEntry(new JarEntry(name));
                Files.copy(folder.resolve(name), out);
            }
        }
    }

    @AfterEach
    void forgetTheJar() {
        Thread.currentThread().setContextClassLoader(getClass().getClassLoader());
    }

    private static Run submit(String flags, String... job) {
        Stream<String> before = Stream.of(("submit " + flags).split(" "));
        return Run.of(Stream.concat(before, Stream.of(job)).toArray(String[]::new));
    }

    @Test
    void runsASqlScript() {
        Run run = submit("--master local[2] --deploy-mode client", script);

        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).contains("job.sql", "42");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void aFailingStatementFailsTheJob() throws IOException {
        Run run = submit(
                "",
                Files.writeString(folder.resolve("bad.sql"), "SELECT absent").toString());

        assertThat(run.exitCode()).isEqualTo(ExitCode.FAILURE);
        assertThat(run.err()).contains("UNRESOLVED_COLUMN");
    }

    @Test
    void aJarGetsItsArgumentsAndTheSettingsAndItsThreadsAreAwaited() {
        Path facts = folder.resolve("facts");

        Run run = submit("--master local[3] --conf own=flag --conf given=flag", jar, facts.toString(), "--help");

        assertThat(run.exitCode()).isZero();
        assertThat(facts).hasContent("--help 3 code flag job.jar");
        assertThat(run.err()).startsWith("Note: The master is local[3]").hasLineCount(1);
    }

    @Test
    void aJarChoosesTheMasterIfNoneIsSubmitted() {
        Path facts = folder.resolve("own-facts");

        assertThat(submit("--class Job", jar, facts.toString(), "x")).isEqualTo(Run.success(""));
        assertThat(facts).hasContent("x 1 code none Job");
    }

    @ParameterizedTest
    @CsvSource({
        "--name thrower, IllegalStateException: No arguments",
        "--class Absent, There is no class Absent",
        "--class java.lang.String, has no method public static void main",
        "--class SparkJob, uses Spark's own class org.apache.spark.Absent"
    })
    void aJarThatFailsSaysWhy(String flags, String cause) {
        Run run = submit(flags, jar);

        assertThat(run.exitCode()).isEqualTo(ExitCode.FAILURE);
        assertThat(run.err()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "--queue etl, --queue",
        "--supervise, --supervise",
        "--deploy-mode cluster, --deploy-mode",
        "--class Job, --class",
        "--files lookup.csv, --files",
        "--packages org.apache.spark:spark-sql-kafka-0-10_2.13:4.1.2, spark-sql-kafka"
    })
    void aFlagThatDoesNotApplyGetsOneLine(String flags, String named) {
        Run run = submit(flags, script);

        assertThat(run.exitCode()).isZero();
        assertThat(run.err()).startsWith("Note: ").contains(named).hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({
        "--packages io.delta:delta-spark_2.13:4.0.0, io.delta",
        "--conf spark.jars.packages=a:b:1, a:b:1",
        "--archives env.tar.gz, --archives",
        "--proxy-user mei, --proxy-user",
        "--deploy-mode server, server",
        "--master yarn, yarn-session.sh",
        "--jars absent.jar, absent.jar"
    })
    void aFlagThatCannotWorkStopsTheJob(String flags, String named) {
        Run run = submit(flags, script);

        assertThat(run.exitCode()).isEqualTo(ExitCode.FAILURE);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(named);
    }

    @Test
    void theJobMustBeAFileOfAKnownKind() {
        assertThat(submit("", "absent.py").err()).contains("There is no local file absent.py");
        assertThat(submit("", folder.resolve("Job.java").toString()).exitCode()).isEqualTo(ExitCode.USAGE);
        assertThat(submit("", script, "extra").exitCode()).isEqualTo(ExitCode.USAGE);
        assertThat(submit("").exitCode()).isEqualTo(ExitCode.USAGE);
    }

    @Test
    void aPythonThatIsNotThereIsNamed() throws IOException {
        String job = Files.writeString(folder.resolve("job.py"), "").toString();

        Run run = submit("--conf spark.pyspark.python=absent-python", job);

        assertThat(run.exitCode()).isEqualTo(ExitCode.FAILURE);
        assertThat(run.err()).contains("Cannot start absent-python", "PYSPARK_PYTHON");
    }
}
