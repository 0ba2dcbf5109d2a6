package dev.mullion.connector.jdbc.database;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.connector.jdbc.dialect.Dialect;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the driver for a URL, in {@code spark.jars} first and then on the class path, and connects through it. */
final class Drivers {
    private static final Condition NOT_FOUND = new Condition("JDBC_DRIVER_NOT_FOUND", "08001");
    private static final String HINT = "Add the driver's jar with --jars, the setting spark.jars or the class path.";
    private static final String MYSQL = "jdbc:mysql:";
    private static final Set<String> MYSQL_DRIVERS = Set.of("com.mysql.cj.jdbc.Driver", "com.mysql.jdbc.Driver");

    private Drivers() {}

    /** Connects through the driver of that class, or through any that takes the URL. */
    static Connection connect(Address address, Dialect dialect, @Nullable String named, ClassLoader jars)
            throws SQLException {
        List<Driver> drivers =
                named == null || (MYSQL_DRIVERS.contains(named) && address.url().startsWith(MYSQL))
                        ? installed(jars)
                        : List.of(load(named, jars));
        // MariaDB's driver stands in for MySQL's, but only under its own scheme.
        for (String url : List.of(address.url(), address.url().replaceFirst("^" + MYSQL, "jdbc:mariadb:"))) {
            for (Driver driver : drivers) {
                if (driver.acceptsURL(url)) {
                    Properties properties = properties(driver, url, address, dialect.defaultProperties(driver));
                    return url.equals(address.url())
                            ? requireNonNull(driver.connect(url, properties))
                            : connectAsMySqlDoes(driver, url, properties, address);
                }
            }
        }
        throw NOT_FOUND
                .error("%s takes the URL %s.", named == null ? "No driver" : "The driver " + named + " never", address)
                .hint("Check the URL. " + HINT);
    }

    /** MySQL's driver encrypts where the server can, and MySQL 8 takes a first login in no other way. */
    private static Connection connectAsMySqlDoes(Driver driver, String url, Properties properties, Address address)
            throws SQLException {
        if (Stream.of("sslMode", "useSSL", "requireSSL").noneMatch(address::sets)) {
            Properties encrypted = new Properties();
            encrypted.putAll(properties);
            encrypted.setProperty("sslMode", "trust");
            try {
                return requireNonNull(driver.connect(url, encrypted));
            } catch (SQLException failure) {
                if (!String.valueOf(failure.getMessage()).contains("ssl not enabled")) {
                    throw failure;
                }
            }
        }
        return requireNonNull(driver.connect(url, properties));
    }

    /** Options have lost their letter case, which some drivers insist on. */
    private static Properties properties(Driver driver, String url, Address address, Map<String, String> defaults)
            throws SQLException {
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (DriverPropertyInfo known : driver.getPropertyInfo(url, new Properties())) {
            spellings.put(known.name, known.name);
        }
        Properties properties = new Properties();
        defaults.forEach((key, value) -> {
            if (!address.sets(key)) {
                properties.setProperty(key, value);
            }
        });
        address.properties().forEach((key, value) -> properties.setProperty(spellings.getOrDefault(key, key), value));
        return properties;
    }

    private static List<Driver> installed(ClassLoader jars) {
        return ServiceLoader.load(Driver.class, jars).stream()
                .sorted(Comparator.comparing(provider -> provider.type().getClassLoader() != jars))
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    private static Driver load(String name, ClassLoader jars) {
        try {
            return Class.forName(name, false, jars)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | ClassCastException missing) {
            throw NOT_FOUND
                    .error("There is no JDBC driver of the class %s.", name)
                    .hint(HINT)
                    .causedBy(missing);
        }
    }
}
