package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.session.Faults;
import dev.mullion.session.PlanRunner;
import dev.mullion.session.SessionSettings;

/**
 * Runs SQL statements, and holds the settings and temporary views that they share.
 *
 * <pre>{@code
 * try (Session session = Session.builder().config("spark.sql.session.timeZone", "UTC").create()) {
 *     session.sql("SELECT count(*) FROM 'visits.csv'").forEachBatch(batch -> ...);
 * }
 * }</pre>
 */
public final class Session implements AutoCloseable {
    private final PlanRunner runner = new PlanRunner();
    private final Statements statements;

    private Session(Settings startUp) {
        statements = new Statements(new SessionSettings(startUp), runner);
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Executes one statement. A command such as SET has taken effect when this returns. A query has been checked and
     * has fixed its current time, and runs when its rows are asked for.
     *
     * @throws MullionException if the statement is not valid or cannot be carried out
     */
    @CanIgnoreReturnValue
    public Result sql(String statement) {
        runner.checkOpen();
        return Faults.named(() -> statements.execute(SqlParser.parse(statement)));
    }

    /** Ends the session's threads. Neither it nor its results can be used afterwards. */
    @Override
    public void close() {
        runner.close();
    }

    /** Collects the settings that a session starts with, and that RESET returns to. */
    public static final class Builder {
        private Settings settings = Settings.DEFAULTS;

        private Builder() {}

        /** Sets a key as SET does, and throws a {@link MullionException} if it cannot take the value. */
        @CanIgnoreReturnValue
        public Builder config(String key, String value) {
            settings = SessionSettings.checked(settings, key, value);
            return this;
        }

        public Session create() {
            return new Session(settings);
        }
    }
}
