package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.clock.Clock;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.session.Faults;
import dev.mullion.session.PlanRunner;
import dev.mullion.session.SessionSettings;
import java.util.List;

/**
 * Runs SQL statements, and holds the settings, tables and views that they share.
 *
 * <pre>{@code
 * try (Session session = Session.builder().config("spark.sql.session.timeZone", "UTC").create()) {
 *     session.execute("SELECT count(*) FROM 'visits.csv'").forEachBatch(batch -> ...);
 * }
 * }</pre>
 */
public final class Session implements AutoCloseable {
    private final PlanRunner runner;
    private final Statements statements;

    private Session(Settings startUp, Clock clock) {
        runner = new PlanRunner(clock);
        statements = new Statements(new SessionSettings(startUp), runner, clock);
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Executes one statement. A command such as SET or INSERT has taken effect when this returns. A query has been
     * checked and has fixed its current time, and runs when its rows are asked for. Interrupting the thread that runs a
     * statement stops it, which is the only end of one over an endless table.
     *
     * @throws MullionException if the statement is not valid or cannot be carried out
     */
    @CanIgnoreReturnValue
    public Result execute(String statement) {
        runner.checkOpen();
        return Faults.named(() -> statements.execute(SqlParser.parse(statement)));
    }

    /** What each statement that is running has to report so far. Any thread may ask. */
    public List<RunReport> progress() {
        return runner.progress().stream().map(RunReport::of).toList();
    }

    /** Ends the session's threads. Neither it nor its results can be used afterwards. */
    @Override
    public void close() {
        runner.close();
    }

    /** Collects the settings that a session starts with, and that RESET returns to. */
    public static final class Builder {
        private Settings settings = Settings.DEFAULTS;
        private Clock clock = Clock.system();

        private Builder() {}

        /** Sets a key as SET does, and throws a {@link MullionException} if it cannot take the value. */
        @CanIgnoreReturnValue
        public Builder config(String key, String value) {
            settings = SessionSettings.checked(settings, key, value);
            return this;
        }

        /** Replaces the system's clock as the source of the current time and of processing time. */
        @CanIgnoreReturnValue
        public Builder clock(Clock other) {
            clock = other;
            return this;
        }

        public Session create() {
            return new Session(settings, clock);
        }
    }
}
