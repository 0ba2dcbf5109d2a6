package dev.mullion.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A connection to an empty warehouse, in a time zone that has summer time. */
abstract class DriverTest {
    @TempDir
    Path warehouse;

    Connection connection;
    Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection(url());
        statement = connection.createStatement();
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    String url() {
        return "jdbc:mullion:" + warehouse + "?spark.sql.session.timeZone=Europe/Berlin";
    }

    ResultSet firstRow(String query) throws SQLException {
        ResultSet rows = connection.createStatement().executeQuery(query);
        assertThat(rows.next()).isTrue();
        return rows;
    }

    List<String> lines(String query) throws SQLException {
        return lines(statement.executeQuery(query));
    }

    /** Each row as the texts of the named columns, or of all. */
    static List<String> lines(ResultSet rows, String... labels) throws SQLException {
        List<String> lines = new ArrayList<>();
        int width = labels.length > 0 ? labels.length : rows.getMetaData().getColumnCount();
        while (rows.next()) {
            StringJoiner line = new StringJoiner("|");
            for (int i = 0; i < width; i++) {
                line.add(labels.length > 0 ? rows.getString(labels[i]) : rows.getString(i + 1));
            }
            lines.add(line.toString());
        }
        return lines;
    }

    static void assertFails(String sqlState, org.assertj.core.api.ThrowableAssert.ThrowingCallable call) {
        org.assertj.core.api.Assertions.assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        error -> assertThat(error.getSQLState())
                                .as(error.getMessage())
                                .isEqualTo(sqlState));
    }
}
