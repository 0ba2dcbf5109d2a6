package dev.mullion.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

class DriverConnectionTest extends DriverTest {
    @Test
    void settingsComeFromPropertiesAndTheUrlWhichWins() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(
                Map.of("spark.sql.session.timeZone", "UTC", "a.number", 7, "user", "ann", "password", "secret"));
        String url = "jdbc:mullion:?spark.sql.session.timeZone=+08:00&a.text=x%26y=z;spark.master=local[3]";
        try (Connection other = DriverManager.getConnection(url, properties)) {
            assertThat(lines(other.createStatement().executeQuery("SET")))
                    .containsExactlyInAnyOrder(
                            "a.number|7",
                            "a.text|x&y=z",
                            "mullion.threads|3",
                            "spark.master|local[3]",
                            "spark.sql.session.timeZone|+08:00");
            assertThat(other.getMetaData().getURL()).isEqualTo("jdbc:mullion:");
        }
    }

    @Test
    void aBadUrlSaysWhatIsWrong() throws SQLException {
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:mullion://server:10000"))
                .hasMessageContaining("names no host");
        assertFails("08001", () -> DriverManager.getConnection("jdbc:mullion:?flag"));
        assertFails("08001", () -> DriverManager.getConnection("jdbc:mullion:?a=100%"));
        assertFails("22022", () -> DriverManager.getConnection("jdbc:mullion:?spark.sql.session.timeZone=Mars"));
        assertFails("42704", () -> DriverManager.getConnection(url() + "&schema=absent"));
        assertThat(new MullionDriver().connect("jdbc:other:", null)).isNull();
    }

    @Test
    void connectionsShareTablesButNotSettingsOrTemporaryViews() throws SQLException {
        statement.execute("CREATE DATABASE sales");
        statement.execute("CREATE TABLE sales.orders AS SELECT 1 AS id");
        statement.execute("CREATE TEMP VIEW own AS SELECT 1");
        statement.execute("CREATE GLOBAL TEMP VIEW shared AS SELECT 2");
        statement.execute("SET TIME ZONE 'UTC'");
        try (Connection other = DriverManager.getConnection(url() + "&schema=sales")) {
            Statement query = other.createStatement();
            assertThat(other.getSchema()).isEqualTo("sales");
            assertThat(connection.getSchema()).isEqualTo("default");
            connection.close();
            assertThat(lines(query.executeQuery("SELECT *, current_timezone() FROM orders, global_temp.shared")))
                    .containsExactly("1|2|Europe/Berlin");
            assertFails("42P01", () -> query.executeQuery("SELECT * FROM own"));
        }
        try (Connection later = DriverManager.getConnection(url())) {
            assertFails("42P01", () -> later.createStatement().executeQuery("SELECT * FROM global_temp.shared"));
        }
    }

    @Test
    void transactionsAreRefusedAndNotPretended() throws SQLException {
        connection.setAutoCommit(true);
        assertFails("0A000", () -> connection.setAutoCommit(false));
        assertFails("0A000", connection::rollback);
    }

    @Test
    void closingClosesWhatIsOpen() throws SQLException {
        ResultSet rows = statement.executeQuery("SELECT 1");
        DatabaseMetaData metaData = connection.getMetaData();
        assertThat(connection.isValid(1)).isTrue();
        connection.close();
        assertThat(List.of(connection.isClosed(), statement.isClosed(), rows.isClosed()))
                .containsOnly(true);
        assertThat(connection.isValid(1)).isFalse();
        assertFails("08003", connection::createStatement);
        assertFails("08003", metaData::getSchemas);
        assertFails("HY010", () -> statement.execute("SELECT 1"));
        assertFails("24000", rows::next);
    }

    /** As database tools do, which keep a driver's jars to themselves. */
    @Test
    void worksInAClassLoaderOfItsOwn() throws Exception {
        List<URL> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(java.io.File.pathSeparator)) {
            jars.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
                Connection other = ServiceLoader.load(Driver.class, loader)
                        .findFirst()
                        .orElseThrow()
                        .connect(url(), null)) {
            assertThat(other).isNotInstanceOf(MullionConnection.class);
            assertThat(lines(other.createStatement().executeQuery("SELECT count(*) FROM '../examples/visits.csv'")))
                    .containsExactly("15");
            assertThat(lines(other.getMetaData().getSchemas())).containsExactly("default|spark_catalog");
        }
    }
}
