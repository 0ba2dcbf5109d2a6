package dev.mullion.connector.jdbc.database;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Jars;
import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.jdbc.dialect.Dialect;
import dev.mullion.function.expression.BindContext;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How to reach a database. Its text and its errors show no password. */
public final class Database implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int MAX_MESSAGE = 600;

    private final Address address;
    private final Dialect dialect;
    private final @Nullable String driver;
    private final Settings settings;
    private final Zone zone;
    private final Conduct conduct;

    /**
     * What holds for each connection.
     *
     * @param timeoutSeconds for one statement; 0 for no limit
     */
    public record Conduct(int timeoutSeconds, @Nullable String firstStatement) implements Serializable {
        public static final Conduct USUAL = new Conduct(0, null);
    }

    public Database(
            String url, Map<String, String> properties, @Nullable String driver, Conduct conduct, Settings settings) {
        address = Address.of(url, properties);
        dialect = Dialect.of(address.url());
        this.driver = driver;
        this.conduct = conduct;
        this.settings = settings;
        zone = Zone.of(settings.timeZone());
    }

    /** The same database, for a connection that runs one query again and again. */
    public Database forLookups() {
        Map<String, String> properties = new HashMap<>(dialect.lookupProperties());
        properties.keySet().removeIf(address::sets);
        properties.putAll(address.properties());
        return new Database(address.url(), properties, driver, conduct, settings);
    }

    public Dialect dialect() {
        return dialect;
    }

    public Settings settings() {
        return settings;
    }

    /** The session's zone, in which a time without a zone is taken for an instant and the other way round. */
    public Zone zone() {
        return zone;
    }

    /** For casts, where a value that its type cannot hold is an error in every mode. */
    public BindContext strictContext() {
        return new BindContext(settings.with(Settings.ANSI, "true"), zone, 0);
    }

    public Link connect() {
        Link link;
        try {
            link = new Link(
                    Drivers.connect(address, dialect, driver, Jars.loader(settings)), dialect, conduct.timeoutSeconds);
        } catch (MullionException refused) {
            throw refused;
        } catch (SQLException | RuntimeException failure) {
            throw failure("CONNECTION", "connect", failure);
        }
        try {
            if (conduct.firstStatement != null) {
                link.execute(conduct.firstStatement);
            }
            return link;
        } catch (SQLException failure) {
            link.close();
            throw failure("run sessionInitStatement", failure);
        }
    }

    /** The error for an action, such as "read t", that the database refused. */
    public MullionException failure(String action, Exception failure) {
        return failure("UNCLASSIFIED", action, failure);
    }

    /** The error for a commit during which the connection broke. */
    public MullionException inDoubt(String action, SQLException failure) {
        return failure(action, failure).hint("The commit got no answer, so its rows may have been written.");
    }

    /** The driver's exception is not kept as the cause, since it may quote the URL. */
    private MullionException failure(String detail, String action, Exception failure) {
        // The failure of a batch quotes all its rows, and the next one says what is wrong.
        Exception telling = failure instanceof BatchUpdateException batch && batch.getNextException() != null
                ? batch.getNextException()
                : failure;
        String said = telling instanceof MullionException own ? own.reason() : telling.getMessage();
        String message = address.conceal(Objects.toString(said, telling.toString()))
                .strip()
                .replaceAll("\\s*\\n\\s*", " ");
        String state = telling instanceof SQLException refused ? refused.getSQLState() : null;
        return new Condition("FAILED_JDBC." + detail, Objects.toString(state, "HV000"))
                .error(
                        "Cannot %s at %s: %s",
                        action,
                        this,
                        message.length() > MAX_MESSAGE ? message.substring(0, MAX_MESSAGE) + "..." : message);
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
