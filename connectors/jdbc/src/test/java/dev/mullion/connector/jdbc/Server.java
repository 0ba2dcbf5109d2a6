package dev.mullion.connector.jdbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A real database server from Debian's packages, on a free port of loopback and in a temporary folder. It starts at its
 * first use and stops with the tests.
 */
enum Server {
    MARIADB("mysql") {
        @Override
        List<String> create(Path folder) throws IOException {
            Files.writeString(
                    folder.resolve("init.sql"),
                    "CREATE USER tester@'127.0.0.1' IDENTIFIED BY '%s';\nGRANT ALL ON *.* TO tester@'127.0.0.1';\n"
                            .formatted(PASSWORD));
            return List.of(
                    "/usr/bin/mariadb-install-db",
                    "--no-defaults",
                    "--datadir=" + folder.resolve("data"),
                    "--skip-test-db");
        }

        // Its zone is not UTC, so that a time that goes through it by mistake shows.
        @Override
        List<String> serve(Path folder, int port) {
            return List.of(
                    "/usr/sbin/mariadbd",
                    "--no-defaults",
                    "--datadir=" + folder.resolve("data"),
                    "--socket=" + folder.resolve("socket"),
                    "--init-file=" + folder.resolve("init.sql"),
                    "--bind-address=127.0.0.1",
                    "--port=" + port,
                    "--skip-name-resolve",
                    "--character-set-server=utf8mb4",
                    "--default-time-zone=+08:00",
                    "--max-allowed-packet=4M",
                    "--sql-mode=",
                    "--innodb-flush-log-at-trx-commit=0");
        }
    },
    POSTGRESQL("postgresql") {
        @Override
        List<String> create(Path folder) throws IOException {
            Path password = Files.writeString(folder.resolve("password"), PASSWORD);
            return List.of(
                    program("initdb"),
                    "--pgdata=" + folder.resolve("data"),
                    "--username=tester",
                    "--pwfile=" + password,
                    "--auth=password",
                    "--encoding=UTF8",
                    "--no-locale",
                    "--no-sync");
        }

        @Override
        List<String> serve(Path folder, int port) throws IOException {
            return List.of(
                    program("postgres"),
                    "-D" + folder.resolve("data"),
                    "-h127.0.0.1",
                    "-p" + port,
                    "-k" + folder,
                    "-F");
        }

        private String program(String name) throws IOException {
            try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
                return versions.map(version -> version.resolve("bin").resolve(name))
                        .filter(Files::exists)
                        .max(Comparator.naturalOrder())
                        .orElseThrow()
                        .toString();
            }
        }
    };

    static final String PASSWORD = "Tr0ub4dor";

    /** Neither server runs as root. */
    private static final String STAND_IN = System.getProperty("user.name").equals("root") ? "nobody" : null;

    private static final Map<Server, Integer> PORTS = new ConcurrentHashMap<>();

    private final String scheme;

    Server(String scheme) {
        this.scheme = scheme;
    }

    /** Prints a database's URL and login, and serves other programs until standard input ends. */
    public static void main(String[] arguments) throws IOException {
        System.out.println(valueOf(arguments[0]).newDatabase() + " tester " + PASSWORD);
        System.in.readAllBytes();
    }

    /** The command that fills the folder. */
    abstract List<String> create(Path folder) throws IOException;

    abstract List<String> serve(Path folder, int port) throws IOException;

    /** The URL of a new, empty database. */
    String newDatabase() {
        int port = PORTS.computeIfAbsent(this, Server::start);
        String name = "d" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = connect(url(port, ""));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
        return url(port, name);
    }

    static Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(url.replace("jdbc:mysql:", "jdbc:mariadb:"), "tester", PASSWORD);
    }

    private String url(int port, String database) {
        return "jdbc:%s://127.0.0.1:%d/%s"
                .formatted(scheme, port, database.isEmpty() && this == POSTGRESQL ? "postgres" : database);
    }

    private int start() {
        try {
            Path folder = Files.createTempDirectory("mullion-" + scheme);
            if (STAND_IN != null) {
                Files.setOwner(
                        folder,
                        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(STAND_IN));
            }
            if (launch(create(folder), folder).waitFor() != 0) {
                throw new IllegalStateException(Files.readString(folder.resolve("log")));
            }
            int port;
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            Process server = launch(serve(folder, port), folder);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
            while (!answers(port)) {
                if (server.waitFor(100, TimeUnit.MILLISECONDS)) {
                    throw new IllegalStateException(Files.readString(folder.resolve("log")));
                }
            }
            return port;
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(
                    this + " did not start. .ci/run names the packages that it needs.", failure);
        }
    }

    private static Process launch(List<String> command, Path folder) throws IOException {
        List<String> words = new ArrayList<>(command);
        if (STAND_IN != null) {
            words.addAll(0, List.of("setpriv", "--reuid=" + STAND_IN, "--regid=nogroup", "--clear-groups"));
        }
        return new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private boolean answers(int port) {
        try (Connection connection = connect(url(port, ""))) {
            return connection.isValid(0);
        } catch (SQLException notYet) {
            return false;
        }
    }

    private static void stop(Process server, Path folder) {
        // PostgreSQL waits for its sessions, each of which is a process.
        server.descendants().forEach(ProcessHandle::destroy);
        server.destroy();
        server.onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
