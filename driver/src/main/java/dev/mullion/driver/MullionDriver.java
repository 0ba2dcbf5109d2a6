package dev.mullion.driver;

import dev.mullion.columns.setting.Settings;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.driver.metadata.Release;
import dev.mullion.planner.catalog.MetastoreProvider;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:mullion:[WAREHOUSE][?KEY=VALUE&...]}, which {@link DriverManager} finds on the class path. */
public final class MullionDriver implements Driver {
    private static final Engines ENGINES = new Engines();

    static {
        try {
            DriverManager.registerDriver(new MullionDriver());
        } catch (SQLException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Address address = Address.of(url, properties == null ? new Properties() : properties);
        Connection connection = SqlErrors.translating(() -> new MullionConnection(address, ENGINES));
        try {
            if (address.schema().isPresent()) {
                connection.setSchema(address.schema().get());
            }
        } catch (SQLException unknown) {
            connection.close();
            throw unknown;
        }
        return connection;
    }

    @Override
    public boolean acceptsURL(@Nullable String url) throws SQLException {
        if (url == null) {
            throw SqlErrors.badArgument("The URL is null.");
        }
        return url.startsWith(Address.PREFIX);
    }

    /** The most used keys. Any other setting is taken too. */
    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties given) {
        return new DriverPropertyInfo[] {
            property(Address.SCHEMA, "The database of names that give none", given),
            property(MetastoreProvider.WAREHOUSE, "The folder of stored tables", given),
            property(Settings.TIME_ZONE, "The time zone, such as Europe/Berlin", given),
            property(Settings.MASTER, "Where jobs run, such as local[4]", given),
            property(Settings.MEMORY_LIMIT, "The memory that queries may hold before they use the disk", given)
        };
    }

    private static DriverPropertyInfo property(String key, String description, @Nullable Properties given) {
        DriverPropertyInfo property = new DriverPropertyInfo(key, given == null ? null : given.getProperty(key));
        property.description = description;
        return property;
    }

    @Override
    public int getMajorVersion() {
        return Release.major();
    }

    @Override
    public int getMinorVersion() {
        return Release.minor();
    }

    /** That would need transactions. */
    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("java.util.logging");
    }
}
