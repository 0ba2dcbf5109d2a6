package dev.mullion.driver;

import dev.mullion.Row;
import dev.mullion.Session;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.driver.boilerplate.ConnectionOverloads;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.driver.boilerplate.Unwrapping;
import dev.mullion.driver.metadata.MetaData;
import dev.mullion.driver.result.JdbcValues;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.parser.SqlParser;
import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A session, and the statements that are open on it. */
final class MullionConnection implements ConnectionOverloads, Unwrapping {
    private final Address address;
    private final Engines engines;
    private final Session session;
    private final Set<Statement> statements = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;
    private volatile boolean readOnly;

    MullionConnection(Address address, Engines engines) {
        this.address = address;
        this.engines = engines;
        session = engines.open(address.settings());
    }

    Session session() throws SQLException {
        if (closed) {
            throw SqlErrors.closedConnection();
        }
        return session;
    }

    @Override
    public Statement createStatement() throws SQLException {
        return remember(new MullionStatement(this, session()));
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return remember(new MullionPreparedStatement(this, session(), sql));
    }

    private <T extends Statement> T remember(T statement) {
        statements.add(statement);
        return statement;
    }

    void forget(Statement statement) {
        statements.remove(statement);
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        return MetaData.of(this, session(), address.url());
    }

    @Override
    public String getCatalog() throws SQLException {
        return session().catalog().currentCatalog();
    }

    @Override
    public void setCatalog(String name) throws SQLException {
        use(name, session().catalog()::setCurrentCatalog);
    }

    @Override
    public String getSchema() throws SQLException {
        return SqlErrors.translating(session().catalog()::currentDatabase);
    }

    @Override
    public void setSchema(String name) throws SQLException {
        use(QualifiedName.quoted(name), session().catalog()::setCurrentDatabase);
    }

    private static void use(String name, Consumer<String> setter) throws SQLException {
        SqlErrors.translating(() -> {
            setter.accept(name);
            return name;
        });
    }

    /** As JDBC has it, this is only a hint. */
    @Override
    public void setReadOnly(boolean wanted) {
        readOnly = wanted;
    }

    @Override
    public boolean isReadOnly() {
        return readOnly;
    }

    @Override
    public Array createArrayOf(String elementType, Object[] elements) throws SQLException {
        return (Array) create(Arrays.asList(elements), () -> new ArrayType(SqlParser.parseType(elementType), true));
    }

    @Override
    public Struct createStruct(String type, Object[] fields) throws SQLException {
        return (Struct) create(Row.of(fields), () -> SqlParser.parseTypeOrSchema(type));
    }

    private Object create(Object parts, Supplier<DataType> type) throws SQLException {
        JdbcValues values = new JdbcValues(session());
        return SqlErrors.translating(() -> {
            Literal whole = values.cast(JdbcValues.toLiteral(parts), type.get());
            return Objects.requireNonNull(values.toObject(whole.value(), whole.type()));
        });
    }

    /** The connection's {@link Session} is to be had too, to register functions or use DataFrames. */
    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return type == Session.class ? type.cast(session()) : Unwrapping.super.unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type == Session.class || Unwrapping.super.isWrapperFor(type);
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        for (Statement statement : statements) {
            statement.close();
        }
        engines.close(address.settings(), session);
    }

    @Override
    public void abort(Executor unused) throws SQLException {
        close();
    }

    @Override
    public boolean isClosed() {
        return closed;
    }
}
