package dev.mullion.connector.jdbc;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test on both servers, in a database of its own. */
@Tag("servers")
@ParameterizedClass
@EnumSource(Server.class)
abstract class OnEachServer {
    @Parameter
    Server server;

    Fixture db;

    @BeforeEach
    void open() {
        db = new Fixture(server.newDatabase());
    }

    @AfterEach
    void close() throws SQLException {
        db.close();
    }
}
