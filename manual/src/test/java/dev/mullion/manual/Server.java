package dev.mullion.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.broker.LocalBroker;
import dev.mullion.cluster.LocalCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The servers that a sample may name. Each starts on loopback at its first use, and its address replaces the sample's. */
enum Server {
    KAFKA("localhost:9092"),
    FLINK("flink://jobmanager:8081"),
    CONNECT("sc://127.0.0.1:15002"),
    MYSQL("jdbc:mysql://db/shop", "analyst", "change-me"),
    POSTGRESQL("jdbc:postgresql://db/reports", "analyst", "change-me"),
    HIVE("thrift://metastore:9083"),
    HDFS("hdfs://namenode:8020"),
    S3("http://localhost:9000", "MY_ACCESS_KEY", "MY_SECRET_KEY");

    /** What names a host or a port, or stands for one that is taken by default. */
    private static final Pattern ADDRESS = Pattern.compile(
            "(?<!file)://|localhost|\\d+(\\.\\d+){3}|[a-z]:\\d{4,5}\\b|(?i:socket)|--(ui|port|host)\\b");

    private static final Map<Server, List<String>> STARTED = new EnumMap<>(Server.class);
    private static final Deque<AutoCloseable> RUNNING = new ArrayDeque<>();

    /** The address and then the login, as samples write them. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> written;

    Server(String... written) {
        this.written = List.of(written);
    }

    static List<Server> namedIn(String code) {
        return Stream.of(values())
                .filter(server -> code.contains(server.written.getFirst()))
                .toList();
    }

    /** Whether the code could reach anything but these servers. */
    static boolean namesAnother(String code) {
        // Without the endpoint beside it, a bucket would be one of Amazon's.
        String rest = namedIn(code).contains(S3) ? code.replace("s3a://", "") : code;
        for (Server server : values()) {
            rest = rest.replace(server.written.getFirst(), "");
        }
        return ADDRESS.matcher(rest).find();
    }

    static Sample redirect(Sample sample) throws IOException, InterruptedException {
        String code = sample.code();
        assertThat(namesAnother(code))
                .as("%s names a server that the tests do not start", sample)
                .isFalse();
        for (Server server : namedIn(code)) {
            if (!STARTED.containsKey(server)) {
                STARTED.put(server, server.start());
            }
            for (int i = 0; i < server.written.size(); i++) {
                code = code.replace(server.written.get(i), STARTED.get(server).get(i));
            }
        }
        return sample.withCode(code);
    }

    static void stopAll() throws Exception {
        while (!RUNNING.isEmpty()) {
            RUNNING.pop().close();
        }
        STARTED.clear();
    }

    /** Returns what takes the place of {@link #written}. */
    private List<String> start() throws IOException, InterruptedException {
        return switch (this) {
            case KAFKA -> List.of(keep(LocalBroker.startTemporary()).servers());
            case FLINK ->
                List.of(keep(LocalCluster.start(LocalCluster.Spec.FOR_TESTS)).master());
            case CONNECT -> serve("bin/mullion serve");
            case MYSQL -> ofTests("jdbc", "Server", "MARIADB");
            case POSTGRESQL -> ofTests("jdbc", "Server", "POSTGRESQL");
            case HIVE -> ofTests("hive", "TestMetastore");
            case HDFS, S3 -> ofTests("hadoop", "Servers", name());
        };
    }

    /** Runs a {@code mullion serve} command on a free port. */
    static List<String> serve(String command) throws IOException {
        Process process = Shell.start(command.replaceFirst(" serve", " serve --port 0"));
        keep(() -> Shell.stop(process));
        return addressFrom(process, "Listening on ");
    }

    /** A connector's tests have libraries that clash with the others', so their server is a process of its own. */
    private static List<String> ofTests(String connector, String main, String... arguments) throws IOException {
        Path target = Page.ROOT.resolve("connectors/" + connector + "/target");
        String classPath = String.join(
                File.pathSeparator,
                target.resolve("test-classes").toString(),
                target.resolve("classes").toString(),
                Files.readString(target.resolve("test-classpath")));
        List<String> command = new ArrayList<>(List.of(Shell.JAVA.toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of("-cp", classPath, "dev.mullion.connector." + connector + "." + main));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(target.getParent().toFile())
                .redirectError(target.resolve("server.log").toFile())
                .start();
        keep(() -> Shell.stop(process));
        return addressFrom(process, "");
    }

    private static List<String> addressFrom(Process process, String prefix) {
        String line = process.inputReader(UTF_8)
                .lines()
                .filter(each -> each.matches(prefix + "\\S+://127\\.0\\.0\\.1:.*"))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The server has ended before it gave its address."));
        return List.of(line.substring(prefix.length()).split(" "));
    }

    private static <T extends AutoCloseable> T keep(T server) {
        RUNNING.push(server);
        return server;
    }
}
