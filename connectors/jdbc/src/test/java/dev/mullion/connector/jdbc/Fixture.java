package dev.mullion.connector.jdbc;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.DataFrame;
import dev.mullion.DataFrameReader;
import dev.mullion.Session;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.BoxedRows;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;

/** A session and a database, with a connection of the test's own to set it up and look into it. */
final class Fixture implements AutoCloseable {
    final String url;
    final Session session;
    final Properties login = new Properties();
    private final Connection direct;

    Fixture(String url) {
        this(url, Session.builder());
    }

    Fixture(String url, Session.Builder builder) {
        this.url = url;
        session = builder.config("spark.sql.session.timeZone", "UTC").create();
        login.putAll(Map.of("user", "tester", "password", Server.PASSWORD));
        try {
            direct = Server.connect(url);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Runs statements in the database, and gives the rows of the last with a bar between their values. */
    @CanIgnoreReturnValue
    List<String> remote(String... statements) {
        List<String> rows = new ArrayList<>();
        try (Statement statement = direct.createStatement()) {
            for (String sql : statements) {
                rows.clear();
                for (ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
                        result != null && result.next(); ) {
                    List<String> values = new ArrayList<>();
                    for (int index = 1; index <= result.getMetaData().getColumnCount(); index++) {
                        values.add(result.getString(index));
                    }
                    rows.add(String.join("|", values));
                }
            }
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
        return rows;
    }

    List<String> remoteTables() throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet tables =
                direct.getMetaData().getTables(direct.getCatalog(), direct.getSchema(), "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
            }
        }
        return names;
    }

    /** Runs statements in the session, and gives the rows of the last. */
    @CanIgnoreReturnValue
    List<String> sql(String... statements) {
        List<String> rows = new ArrayList<>();
        for (String statement : statements) {
            rows.clear();
            forEachRow(statement, rows::add);
        }
        return rows;
    }

    void forEachRow(String statement, Consumer<String> action) {
        session.execute(statement).asText().forEachBatch(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                action.accept(BoxedRows.get(batch, row, Collections.nCopies(batch.width(), ScalarType.STRING)).stream()
                        .map(String::valueOf)
                        .collect(joining("|")));
            }
        });
    }

    List<String> rows(DataFrame frame) {
        frame.createOrReplaceTempView("shown");
        return sql("SELECT * FROM shown");
    }

    String plan(String query) {
        return String.join("\n", sql("EXPLAIN " + query));
    }

    DataFrameReader reader() {
        return session.read()
                .format("jdbc")
                .option("url", url)
                .option("user", "tester")
                .option("password", Server.PASSWORD);
    }

    DataFrame read(String table) {
        return session.read().jdbc(url, table, login);
    }

    /** Makes the database's table a view of the same name, with more of Spark's options. */
    void view(String table, String... options) {
        sql(
                "CREATE OR REPLACE TEMP VIEW %s USING jdbc OPTIONS (url '%s', dbtable '%1$s', user 'tester', password '%s'%s)"
                        .formatted(table, url, Server.PASSWORD, more(options)));
    }

    /** Declares the database's table under the same name, with more of Flink's options. */
    void declare(String table, String columns, String... options) {
        sql("""
            CREATE TABLE %s (%s) WITH (
              'connector' = 'jdbc', 'url' = '%s', 'table-name' = '%1$s', 'username' = 'tester', 'password' = '%s'%s)""".formatted(table, columns, url, Server.PASSWORD, more(options)));
    }

    private static String more(String... options) {
        return Arrays.stream(options).map(", "::concat).collect(joining());
    }

    @Override
    public void close() throws SQLException {
        session.close();
        direct.close();
    }
}
