package dev.mullion.connector.jdbc.database;

import dev.mullion.columns.error.MullionException;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The connection of a job that may run for days. It is opened at its first use, and again once it has broken. */
public final class LastingLink implements AutoCloseable {
    /** The class of SQLSTATE for a transaction that lost a deadlock or a race. */
    private static final String ROLLED_BACK = "40";

    private final Database database;
    private final int retries;
    private @Nullable Link link;

    /** Work that may be done again from its start. */
    public interface Work {
        void run(Link link) throws SQLException;
    }

    public LastingLink(Database database, int retries) {
        this.database = database;
        this.retries = retries;
    }

    /** Tries again after a lost connection or a deadlock, at once and then a second later each time. */
    public void run(String action, Work work) {
        for (int attempt = 0; ; attempt++) {
            try {
                if (link == null) {
                    link = database.connect();
                }
                work.run(link);
                return;
            } catch (SQLException failure) {
                boolean mayPass = String.valueOf(failure.getSQLState()).startsWith(ROLLED_BACK)
                        || link == null
                        || link.isBroken();
                close();
                if (!mayPass || attempt == retries) {
                    throw database.failure(action, failure);
                }
            } catch (MullionException failure) {
                // The server may be starting again. Only a first connection is given up at once.
                if (link != null || attempt == 0 || attempt == retries) {
                    throw failure;
                }
            }
            pause(attempt);
        }
    }

    private static void pause(int seconds) {
        try {
            Thread.sleep(Duration.ofSeconds(seconds));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new java.util.concurrent.CancellationException("stopped while waiting for the database");
        }
    }

    @Override
    public void close() {
        if (link != null) {
            link.close();
            link = null;
        }
    }
}
