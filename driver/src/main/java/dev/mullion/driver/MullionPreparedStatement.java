package dev.mullion.driver;

import dev.mullion.Session;
import dev.mullion.driver.boilerplate.SetterOverloads;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.driver.boilerplate.UntypedParameters;
import dev.mullion.driver.result.JdbcValues;
import dev.mullion.driver.result.ResultColumns;
import dev.mullion.driver.result.WallClocks;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.parser.SqlParser;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A text and the values of its {@code ?} markers. It is planned for each run, with those values as constants. */
final class MullionPreparedStatement extends MullionStatement implements SetterOverloads {
    private final String sql;
    private final @Nullable Literal[] parameters;

    MullionPreparedStatement(MullionConnection connection, Session session, String sql) {
        super(connection, session);
        this.sql = sql;
        parameters = new Literal[SqlParser.countMarkers(sql)];
    }

    @Override
    BoundText given(String other) throws SQLException {
        throw SqlErrors.badCall("A prepared statement runs only its own text.");
    }

    private BoundText bound() throws SQLException {
        int unset = Arrays.asList(parameters).indexOf(null);
        if (unset >= 0) {
            throw new SQLException("Parameter " + (unset + 1) + " has no value.", "07001");
        }
        return new BoundText(sql, valuesOrNulls());
    }

    private List<Literal> valuesOrNulls() {
        return Arrays.stream(parameters)
                .map(value -> value == null ? Literal.NULL : value)
                .toList();
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(begin(bound()));
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(begin(bound()));
    }

    @Override
    public boolean execute() throws SQLException {
        return run(begin(bound()));
    }

    @Override
    public void addBatch() throws SQLException {
        addToBatch(bound());
    }

    private void set(int index, Supplier<Literal> value) throws SQLException {
        checkOpen();
        parameters[SqlErrors.offset(index, parameters.length, "parameter")] = SqlErrors.translating(value);
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        set(index, () -> JdbcValues.toLiteral(value));
    }

    /** A negative scale keeps that of the value. */
    @Override
    public void setObject(int index, @Nullable Object value, int type, int scale) throws SQLException {
        set(index, () -> {
            Literal given = JdbcValues.toLiteral(value);
            return value == null ? given : new JdbcValues(session).convert(given, type, scale);
        });
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(index, value == null ? null : WallClocks.day(value, calendar));
    }

    @Override
    public void clearParameters() {
        Arrays.fill(parameters, null);
    }

    /** Checks a query without running it. A parameter without a value counts as NULL. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        Parsed statement = Parsed.of(sql, valuesOrNulls());
        return statement.givesRows()
                ? new ResultColumns(
                        SqlErrors.translating(() -> statement.execute(session).schema()))
                : null;
    }

    @Override
    public ParameterMetaData getParameterMetaData() {
        return new UntypedParameters(parameters.length);
    }
}
