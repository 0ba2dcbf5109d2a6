package dev.mullion.cli.submit;

import dev.mullion.Session;
import dev.mullion.columns.error.Condition;
import dev.mullion.connect.ConnectServer;
import dev.mullion.connect.ServerOptions;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A PySpark script, in a process that has this one's standard streams and a Spark Connect server of its own. */
public record PythonJob(Path script, List<String> arguments) {
    private static final int TOKEN_BYTES = 32;
    /** A script may work on its own for any time between two queries. */
    private static final Duration NEVER = Duration.ofDays(36_500);
    /** Ctrl-C reaches Python too, which then ignores SIGTERM. */
    private static final int MILLIS_TO_NOTICE = 200;

    private static final int SECONDS_TO_CLEAN_UP = 5;

    /** Returns the script's exit code. Python takes longer to start than the server, so it goes first. */
    public int run(Map<String, String> settings, Session.Builder builder) throws IOException, InterruptedException {
        try (Handover handover = Handover.create()) {
            handover.writeSettings(settings);
            Process python = start(settings, handover);
            String token = newToken();
            ServerOptions options = new ServerOptions(InetAddress.getLoopbackAddress(), 0, token, null, NEVER);
            try (Session session = builder.create();
                    ConnectServer server = ConnectServer.start(session, options)) {
                handover.writeAddress(options.address().getHostAddress(), server.port(), token);
                return await(python);
            } finally {
                python.destroyForcibly();
            }
        }
    }

    private Process start(Map<String, String> settings, Handover handover) {
        String python = Stream.of(
                        settings.get("spark.pyspark.driver.python"),
                        settings.get("spark.pyspark.python"),
                        System.getenv("PYSPARK_DRIVER_PYTHON"),
                        System.getenv("PYSPARK_PYTHON"))
                .filter(Objects::nonNull)
                .filter(named -> !named.isBlank())
                .findFirst()
                .orElse("python3");
        List<String> command = new ArrayList<>(List.of(python, "-m", "mullion_submit", script.toString()));
        command.addAll(arguments);
        ProcessBuilder process = new ProcessBuilder(command).inheritIO();
        Map<String, String> environment = process.environment();
        environment.keySet().removeAll(List.of("SPARK_REMOTE", "SPARK_CONNECT_AUTHENTICATE_TOKEN"));
        environment.put(Handover.VARIABLE, handover.folder().toString());
        environment.put("SPARK_CONNECT_MODE_ENABLED", "1");
        // Keys must hash alike in the script and in its workers.
        environment.putIfAbsent("PYTHONHASHSEED", "0");
        environment.putIfAbsent("PYTHONUNBUFFERED", "1");
        environment.merge("PYTHONPATH", layer(), (own, added) -> own + File.pathSeparator + added);
        try {
            return process.start();
        } catch (IOException absent) {
            throw new Condition("PYTHON_NOT_STARTED", "38000")
                    .error("Cannot start %s: %s", python, absent.getMessage())
                    .hint("Set PYSPARK_PYTHON to a Python that has PySpark 4.1.");
        }
    }

    /** Python imports from inside a jar as from a folder. */
    private static String layer() {
        String classes = PythonJob.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString();
        return Path.of(URI.create(classes)).resolve("python").toString();
    }

    private static String newToken() {
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        return HexFormat.of().formatHex(token);
    }

    /** When this process is told to stop, the server stays up while the script cleans up. */
    private static int await(Process python) throws InterruptedException {
        try {
            return python.waitFor();
        } catch (InterruptedException stopped) {
            if (!python.waitFor(MILLIS_TO_NOTICE, TimeUnit.MILLISECONDS)) {
                python.destroy();
                python.waitFor(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS);
            }
            throw stopped;
        }
    }
}
