package dev.mullion.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One Kafka node, which is broker and KRaft controller, as a process of its own on loopback. It can be killed and
 * started again on the same data and ports. It ends at the latest with the process that started it.
 */
public final class LocalBroker implements AutoCloseable {
    /** The one account of {@link #saslServers}. */
    public static final String USER = "tester";

    public static final String PASSWORD = "open-sesame";

    private static final Duration LONGEST_START = Duration.ofMinutes(2);

    private final Path folder;
    private final List<String> addresses;
    private boolean ownsFolder;
    private @Nullable Process process;

    private LocalBroker(Path folder, List<String> addresses) {
        this.folder = folder;
        this.addresses = addresses;
    }

    /**
     * Returns when the broker answers.
     *
     * @param folder an empty one, for its data and its log {@code broker.log}
     * @param settings more lines for its properties
     */
    public static LocalBroker start(Path folder, String... settings) throws IOException, InterruptedException {
        LocalBroker broker = new LocalBroker(Files.createDirectories(folder), freeAddresses());
        Files.writeString(folder.resolve(BrokerMain.PROPERTIES), broker.configuration() + String.join("\n", settings));
        broker.restart();
        return broker;
    }

    /** As {@link #start}, in a temporary folder that {@link #close} removes. */
    public static LocalBroker startTemporary(String... settings) throws IOException, InterruptedException {
        LocalBroker broker = start(Files.createTempDirectory("kafka-broker"), settings);
        broker.ownsFolder = true;
        return broker;
    }

    private String configuration() {
        return """
            process.roles=broker,controller
            node.id=1
            controller.quorum.voters=1@%3$s
            controller.listener.names=CONTROLLER
            inter.broker.listener.name=PLAINTEXT
            listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
            sasl.enabled.mechanisms=PLAIN
            listener.name.sasl_plaintext.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_%4$s="%5$s";
            log.dirs=data
            # Messages may carry the times of old events, and would be deleted as expired.
            log.retention.ms=-1
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            group.initial.rebalance.delay.ms=0
            log.cleaner.dedupe.buffer.size=4194304
            # A broker that was killed can register again only when its session has ended.
            broker.session.timeout.ms=3000
            broker.heartbeat.interval.ms=500
            """.formatted(servers(), saslServers(), addresses.getLast(), USER, PASSWORD);
    }

    /** The value of {@code bootstrap.servers}. */
    public String servers() {
        return addresses.getFirst();
    }

    /** The same for clients that log in with SASL's mechanism PLAIN. */
    public String saslServers() {
        return addresses.get(1);
    }

    public Admin newAdmin() {
        return Admin.create(Map.of("bootstrap.servers", servers()));
    }

    public void createTopic(String name, int partitions) throws InterruptedException {
        createTopic(name, partitions, Map.of());
    }

    /** Returns when its partitions take messages. */
    public void createTopic(String name, int partitions, Map<String, String> settings) throws InterruptedException {
        try (Admin admin = newAdmin()) {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(settings)))
                    .all()
                    .get();
            while (!admin.listTopics().names().get().contains(name)) {
                Thread.sleep(10); // The broker hears of it from the controller a moment later.
            }
            admin.listOffsets(IntStream.range(0, partitions)
                            .boxed()
                            .collect(Collectors.toMap(
                                    partition -> new TopicPartition(name, partition),
                                    partition -> OffsetSpec.latest())))
                    .all()
                    .get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("Could not create the topic " + name, e);
        }
    }

    /** Ends the process as {@code kill -9} does. */
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
        }
    }

    /** Kills the process if it runs, starts another on the same data, and returns when that answers. */
    public void restart() throws IOException, InterruptedException {
        kill();
        Path log = folder.resolve("broker.log");
        Process started = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx1g",
                        "-XX:+UseSerialGC",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                        "-cp",
                        classPath(),
                        "dev.mullion.broker.BrokerMain")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        process = started;
        Instant deadline = Instant.now().plus(LONGEST_START);
        while (!answers()) {
            if (!started.isAlive() || Instant.now().isAfter(deadline)) {
                kill();
                throw new IOException("The broker did not start. Its log:\n" + Files.readString(log));
            }
        }
    }

    private boolean answers() throws InterruptedException {
        try (Admin admin = Admin.create(Map.of(
                "bootstrap.servers",
                servers(),
                "default.api.timeout.ms",
                "1000",
                "request.timeout.ms",
                "1000",
                "reconnect.backoff.max.ms",
                "100"))) {
            return !admin.describeCluster().nodes().get().isEmpty();
        } catch (ExecutionException notYet) {
            return false;
        }
    }

    /** This module, and the broker's libraries, which the build has listed. */
    private static String classPath() throws IOException {
        try (InputStream listed = requireNonNull(LocalBroker.class.getResourceAsStream("classpath"))) {
            Path own = Path.of(URI.create(LocalBroker.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toString()));
            return own + File.pathSeparator + new String(listed.readAllBytes(), UTF_8).strip();
        }
    }

    private static List<String> freeAddresses() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket plain = new ServerSocket(0, 1, loopback);
                ServerSocket sasl = new ServerSocket(0, 1, loopback);
                ServerSocket controller = new ServerSocket(0, 1, loopback)) {
            return Stream.of(plain, sasl, controller)
                    .map(socket -> loopback.getHostAddress() + ":" + socket.getLocalPort())
                    .toList();
        }
    }

    @Override
    public void close() {
        kill();
        if (ownsFolder) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
