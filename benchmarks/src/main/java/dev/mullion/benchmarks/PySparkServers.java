package dev.mullion.benchmarks;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The commands that start Mullion and Spark for PySpark. Both use all cores and the same Python.
 *
 * @param sparkJava the JDK for Spark, or null for the one on the PATH
 * @param folder where they run
 */
record PySparkServers(
        String python, String sparkHome, @Nullable Path sparkJava, Path folder) {
    static final Path ROOT = Path.of(System.getProperty("mullion.root", "."));

    static PySparkServers find(String python, @Nullable Path sparkJava, Path folder) throws IOException {
        String home = homeOf(python);
        if (home == null || !Files.isDirectory(Path.of(home, "jars"))) {
            throw new IOException(python + " has no PySpark that comes with Spark. Name another with --python.");
        }
        return new PySparkServers(python, home, sparkJava, folder);
    }

    /** For Mullion alone, which needs only PySpark's client. Empty if the Python has none. */
    static Optional<PySparkServers> findClient(String python, Path folder) throws IOException {
        return Optional.ofNullable(homeOf(python)).map(home -> new PySparkServers(python, home, null, folder));
    }

    private static @Nullable String homeOf(String python) throws IOException {
        Process asked = new ProcessBuilder(python, "-c", "import pyspark; print(pyspark.__path__[0])").start();
        return asked.inputReader().readLine();
    }

    Path log(String name) {
        return folder.resolve(name + ".log");
    }

    /** A server's process, which listens on the loopback port once it has started. */
    record Server(Process process, int port) implements AutoCloseable {
        @Override
        public void close() {
            process.destroy();
            process.onExit().join();
        }
    }

    Server start(Engine engine) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        return new Server(
                serve(engine, port)
                        .redirectErrorStream(true)
                        .redirectOutput(log(engine + "-server").toFile())
                        .start(),
                port);
    }

    private ProcessBuilder serve(Engine engine, int port) {
        return engine == Engine.SPARK
                ? spark(
                        "--conf=spark.connect.grpc.binding.address=127.0.0.1",
                        "--conf=spark.connect.grpc.binding.port=" + port,
                        "--class=org.apache.spark.sql.connect.service.SparkConnectServer",
                        "spark-internal")
                : mullion("serve", "--port=" + port);
    }

    ProcessBuilder submit(Engine engine) {
        String script = ROOT.resolve("benchmarks/pyspark/submitted.py").toString();
        return engine == Engine.SPARK ? spark(script) : mullion("submit", script);
    }

    ProcessBuilder client(int port) {
        String script = ROOT.resolve("benchmarks/pyspark/client.py").toString();
        return process(List.of(python, script, String.valueOf(port), folder.toString()));
    }

    /** The launcher builds, and makes its cache, on first use. */
    void prepareMullion() throws IOException, InterruptedException {
        mullion("serve", "--help").redirectOutput(Redirect.DISCARD).start().waitFor();
    }

    private ProcessBuilder mullion(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(ROOT.resolve("bin/mullion").toString()));
        command.addAll(List.of(arguments));
        return process(command);
    }

    /** Spark's shuffles are sized for one machine, as in the other benchmarks. */
    private ProcessBuilder spark(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                sparkHome + "/bin/spark-submit",
                "--master=local[*]",
                "--driver-memory=8g",
                "--conf=spark.ui.enabled=false",
                "--conf=spark.sql.shuffle.partitions="
                        + 2 * Runtime.getRuntime().availableProcessors()));
        command.addAll(List.of(arguments));
        ProcessBuilder process = process(command);
        Map<String, String> environment = process.environment();
        environment.put("SPARK_HOME", sparkHome);
        environment.put("SPARK_LOCAL_IP", "127.0.0.1");
        environment.compute("JAVA_HOME", (name, own) -> sparkJava == null ? null : sparkJava.toString());
        return process;
    }

    private ProcessBuilder process(List<String> command) {
        ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
        process.environment().put("PYSPARK_PYTHON", python);
        process.environment().put("TZ", "UTC");
        return process;
    }
}
