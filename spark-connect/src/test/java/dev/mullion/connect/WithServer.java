package dev.mullion.connect;

import dev.mullion.Session;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a server and a client of its own. */
abstract class WithServer {
    final Session session = Session.builder().create();
    final ConnectServer server = ConnectServer.start(session, ServerOptions.onLoopback(0, null));
    final Client client = new Client(server);

    @AfterEach
    void close() {
        client.close();
        server.close();
        session.close();
    }
}
