package dev.mullion.connector.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Session;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Addresses at which no metastore answers. */
class ConnectionTest extends SqlTest {
    private static final List<Socket> TAKEN = new CopyOnWriteArrayList<>();
    /** A port that stays taken, and at which nothing listens. */
    static String closedAddress() throws IOException {
        Socket socket = new Socket();
        TAKEN.add(socket);
        socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return "thrift://127.0.0.1:" + socket.getLocalPort();
    }

    @BeforeEach
    void openSession() {
        session = Session.builder().create();
    }

    @Test
    void errorNamesEachAddressThatIsDown() throws IOException {
        String first = closedAddress();
        String second = closedAddress();
        session.conf().set("hive.metastore.uris", first + "," + second);
        refused("SHOW TABLES", "HIVE_METASTORE_UNREACHABLE", first, second);
        assertThat(rows("SELECT count(*) FROM range(3)")).containsExactly("3");
    }

    @Test
    void silentServerIsGivenUpOn() throws IOException {
        try (ServerSocket silent = listen()) {
            session.conf().set("hive.metastore.uris", addressOf(silent));
            session.conf().set("spark.hadoop.hive.metastore.client.connection.timeout", "100ms");
            refused("SHOW TABLES", "HIVE_METASTORE_UNREACHABLE", addressOf(silent), "timed out");
        }
    }

    @Test
    void settingsThatCannotBeFollowedAreNamed() throws IOException {
        session.conf().set("hive.metastore.uris", "127.0.0.1:9083");
        refused("SHOW TABLES", "INVALID_CONF_VALUE", "thrift://host:9083");
        session.conf().set("hive.metastore.uris", closedAddress());
        session.conf().set("hive.metastore.sasl.enabled", "true");
        refused("SHOW TABLES", "UNSUPPORTED_FEATURE", "hive.metastore.sasl.enabled");
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static String addressOf(ServerSocket socket) {
        return "thrift://127.0.0.1:" + socket.getLocalPort();
    }
}
