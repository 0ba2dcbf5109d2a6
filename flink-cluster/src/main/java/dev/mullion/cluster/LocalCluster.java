package dev.mullion.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A JobManager and two TaskManagers, each a process of its own on loopback, with only Flink on its class path. They end at
 * the latest with the process that started them.
 */
public final class LocalCluster implements AutoCloseable {
    public static final int TASK_MANAGERS = 2;

    private static final String JOB_MANAGER = "jobmanager";
    private static final String TASK_MANAGER = "taskmanager-";
    private static final int SHOWN_LINES = 80;
    private static final Duration LONGEST_START = Duration.ofMinutes(3);

    /** Runs its arguments until standard input closes, which is a pipe from the parent. */
    private static final String WATCHDOG = "exec 3<&0; (cat <&3 >/dev/null; kill -9 $$) >/dev/null 2>&1 & exec \"$@\"";

    /**
     * What a cluster is made of.
     *
     * @param slots of each TaskManager
     * @param heapMegabytes of each TaskManager
     * @param libraries more jars for the class path, as in the folder {@code lib} of Flink's distribution
     * @param options more of Flink's options, which take the place of the usual ones
     */
    public record Spec(
            int slots,
            int heapMegabytes,
            Path javaHome,
            List<String> javaFlags,
            List<String> libraries,
            Map<String, String> options) {
        /** Starts fast and takes little memory. */
        public static final Spec FOR_TESTS = new Spec(
                2,
                512,
                Path.of(System.getProperty("java.home")),
                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
                List.of(),
                Map.of());

        /** For measurements and real work. */
        public static Spec of(int slots, int heapMegabytes) {
            return new Spec(
                    slots, heapMegabytes, FOR_TESTS.javaHome, List.of("-XX:+UseParallelGC"), List.of(), Map.of());
        }

        public Spec withJava(Path home) {
            return new Spec(slots, heapMegabytes, home, javaFlags, libraries, options);
        }

        public Spec withLibraries(List<String> jars) {
            return new Spec(slots, heapMegabytes, javaHome, javaFlags, jars, options);
        }

        public Spec withOptions(Map<String, String> more) {
            return new Spec(slots, heapMegabytes, javaHome, javaFlags, libraries, more);
        }
    }

    private final Spec spec;
    private final Path folder = Files.createTempDirectory("flink-cluster");
    private final int restPort;
    /** Those that should be running, by the names of their logs. */
    private final Map<String, Process> processes = new ConcurrentHashMap<>();

    private LocalCluster(Spec spec) throws IOException {
        this.spec = spec;
        try (ServerSocket rest = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket rpc = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            restPort = rest.getLocalPort();
            Files.write(folder.resolve("config.yaml"), configuration(rpc.getLocalPort()));
        }
        launch(JOB_MANAGER, 512, "entrypoint.StandaloneSessionClusterEntrypoint");
    }

    /** Returns when all the slots are there. */
    public static LocalCluster start(Spec spec) throws IOException, InterruptedException {
        LocalCluster cluster = new LocalCluster(spec);
        try {
            cluster.heal();
            return cluster;
        } catch (IOException | InterruptedException failure) {
            cluster.close();
            throw failure;
        }
    }

    /** The value for {@code spark.master}. */
    public String master() {
        return "flink://127.0.0.1:" + restPort;
    }

    public int restPort() {
        return restPort;
    }

    /** Holds {@code config.yaml} and a log of each process, until the cluster is closed. */
    public Path folder() {
        return folder;
    }

    /** Flink's jars, as the cluster's processes have them. */
    public static String classPath() throws IOException {
        try (InputStream list = Objects.requireNonNull(LocalCluster.class.getResourceAsStream("classpath"))) {
            return new String(list.readAllBytes(), UTF_8).strip();
        }
    }

    /** The answer of the REST interface, as to {@code /jobs/overview}. */
    public String get(String path) throws IOException {
        try (InputStream answer =
                URI.create("http://127.0.0.1:" + restPort + path).toURL().openStream()) {
            return new String(answer.readAllBytes(), UTF_8);
        }
    }

    public void cancelJobs() throws IOException {
        Matcher running =
                Pattern.compile("\"id\":\"(\\w+)\",\"status\":\"RUNNING\"").matcher(get("/jobs"));
        while (running.find()) {
            get("/jobs/" + running.group(1) + "/yarn-cancel"); // The one way to cancel with a GET.
        }
    }

    /** As {@code kill -9}. */
    public void kill(int taskManager) {
        killProcess(Objects.requireNonNull(processes.get(TASK_MANAGER + taskManager))
                .pid());
    }

    /** The same for the TaskManager that has this process id. */
    public void killProcess(long pid) {
        processes.forEach((name, process) -> {
            if (process.pid() == pid) {
                processes.remove(name);
                process.destroyForcibly().onExit().join();
            }
        });
    }

    /** Fails, with its exit code and the end of its log, if a process has ended that was not killed from here. */
    public void requireAlive() throws IOException {
        for (Map.Entry<String, Process> each : Map.copyOf(processes).entrySet()) {
            if (!each.getValue().isAlive()) {
                processes.remove(each.getKey());
                throw new IOException("Flink's %s has ended with the code %d:%n%s"
                        .formatted(each.getKey(), each.getValue().exitValue(), lastLines(each.getKey())));
            }
        }
    }

    /** Starts the TaskManagers that were killed, and returns when the JobManager knows just those that run. */
    public void heal() throws IOException, InterruptedException {
        List<String> started = new ArrayList<>();
        for (int i = 0; i < TASK_MANAGERS; i++) {
            if (!processes.containsKey(TASK_MANAGER + i)) {
                String id = TASK_MANAGER + i + "-" + UUID.randomUUID();
                started.add(id);
                launch(
                        TASK_MANAGER + i,
                        spec.heapMegabytes,
                        "taskexecutor.TaskManagerRunner",
                        "-Dtaskmanager.resource-id=" + id);
            }
        }
        long deadline = System.nanoTime() + LONGEST_START.toNanos();
        while (!isComplete(started)) {
            requireAlive();
            if (System.nanoTime() > deadline) {
                throw new IOException("The Flink cluster has not started:\n" + lastLines(JOB_MANAGER) + "\n"
                        + lastLines(TASK_MANAGER + 0));
            }
            Thread.sleep(100);
        }
    }

    @Override
    public void close() throws IOException {
        processes.values().forEach(process -> process.destroyForcibly().onExit().join());
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private boolean isComplete(List<String> started) {
        try {
            String overview = get("/overview");
            return overview.contains("\"taskmanagers\":" + TASK_MANAGERS + ",")
                    && overview.contains("\"slots-total\":" + TASK_MANAGERS * spec.slots + ",")
                    && started.stream().allMatch(get("/taskmanagers")::contains);
        } catch (IOException notYet) {
            return false;
        }
    }

    private String lastLines(String name) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve(name + ".log"));
        return String.join("\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
    }

    private void launch(String name, int heapMegabytes, String main, String... arguments) throws IOException {
        List<String> jars = new ArrayList<>(List.of(classPath()));
        jars.addAll(spec.libraries);
        List<String> command = new ArrayList<>(List.of("sh", "-c", WATCHDOG, name));
        command.add(spec.javaHome.resolve("bin/java").toString());
        command.addAll(spec.javaFlags);
        command.addAll(List.of(
                "-Xmx" + heapMegabytes + "m",
                "-Djava.io.tmpdir=" + folder,
                "-Dorg.slf4j.simpleLogger.showDateTime=true",
                "--enable-native-access=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                String.join(File.pathSeparator, jars),
                "org.apache.flink.runtime." + main,
                "--configDir",
                folder.toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve(name + ".log").toFile()))
                .start();
        processes.put(name, process);
    }

    private List<String> configuration(int rpcPort) {
        Map<String, Object> options = new LinkedHashMap<>();
        Stream.of(
                        "jobmanager.rpc.address",
                        "jobmanager.bind-host",
                        "taskmanager.host",
                        "taskmanager.bind-host",
                        "rest.address",
                        "rest.bind-address")
                .forEach(key -> options.put(key, "127.0.0.1"));
        options.put("rest.port", restPort);
        options.put("jobmanager.rpc.port", rpcPort);
        options.put("taskmanager.numberOfTaskSlots", spec.slots);
        options.put("taskmanager.load-balance.mode", "SLOTS");
        // A TaskManager that is killed refuses the next heartbeats, and so is missed within two seconds.
        options.put("heartbeat.interval", "1s");

        options.put("metrics.fetcher.update-interval", "1s");
        // Flink's own start scripts would derive these from one total.
        options.put("taskmanager.cpu.cores", spec.slots);
        Map.of(
                        "task.heap.size", spec.heapMegabytes - 128,
                        "framework.heap.size", 128,
                        "task.off-heap.size", 64,
                        "framework.off-heap.size", 128,
                        "network.min", 256,
                        "network.max", 256,
                        "managed.size", spec.heapMegabytes / 2,
                        "jvm-metaspace.size", 256,
                        "jvm-overhead.min", 192,
                        "jvm-overhead.max", 192)
                .forEach((part, megabytes) -> options.put("taskmanager.memory." + part, megabytes + "m"));
        options.putAll(spec.options);
        return options.entrySet().stream()
                .map(option -> option.getKey() + ": " + option.getValue())
                .toList();
    }
}
