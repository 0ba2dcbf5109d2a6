package dev.mullion.driver.metadata;

import dev.mullion.Session;
import dev.mullion.columns.type.StructType;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.driver.boilerplate.Unwrapping;
import dev.mullion.driver.result.JdbcValues;
import dev.mullion.driver.result.MullionResultSet;
import dev.mullion.planner.parser.SqlParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers {@link DatabaseMetaData} by the names of its methods, since nearly all 177 of them only look something up. */
public final class MetaData implements InvocationHandler {
    private static final Properties COLUMNS = columns();

    private final Connection connection;
    private final Session session;
    private final String url;

    private MetaData(Connection connection, Session session, String url) {
        this.connection = connection;
        this.session = session;
        this.url = url;
    }

    public static DatabaseMetaData of(Connection connection, Session session, String url) {
        return (DatabaseMetaData) Proxy.newProxyInstance(
                MetaData.class.getClassLoader(),
                new Class<?>[] {DatabaseMetaData.class, Unwrapping.class},
                new MetaData(connection, session, url));
    }

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) throws SQLException {
        String name = method.getName();
        if (method.getReturnType() == ResultSet.class) {
            if (connection.isClosed()) {
                throw SqlErrors.closedConnection();
            }
            return SqlErrors.translating(() -> table(name, arguments));
        }
        return switch (name) {
            case "getConnection" -> connection;
            case "getURL", "toString" -> url;
            case "supportsResultSetType" -> arguments[0].equals(ResultSet.TYPE_FORWARD_ONLY);
            case "supportsResultSetConcurrency" ->
                arguments[0].equals(ResultSet.TYPE_FORWARD_ONLY) && arguments[1].equals(ResultSet.CONCUR_READ_ONLY);
            case "supportsResultSetHoldability" -> arguments[0].equals(ResultSet.HOLD_CURSORS_OVER_COMMIT);
            case "supportsTransactionIsolationLevel" -> arguments[0].equals(Connection.TRANSACTION_NONE);
            case "isWrapperFor" -> ((Class<?>) arguments[0]).isInstance(self);
            case "unwrap" -> Unwrapping.as((Class<?>) arguments[0], self);
            case "equals" -> self == arguments[0];
            case "hashCode" -> hashCode();
            default ->
                method.getReturnType() == boolean.class
                        ? (Object) Capabilities.TRUE.contains(name)
                        : Capabilities.OTHERS.getOrDefault(name, 0);
        };
    }

    /** What Mullion does not have, such as keys and procedures, has its columns and no rows. */
    private ResultSet table(String method, Object @Nullable [] given) {
        Object[] arguments = given == null ? new Object[2] : given;
        IntFunction<Predicate<String>> pattern = index -> Patterns.of((String) arguments[index]);
        CatalogRows catalog = new CatalogRows(session);
        List<Map<String, ?>> rows = switch (method) {
            case "getCatalogs" -> catalog.catalogs();
            case "getSchemas" -> catalog.schemas(pattern.apply(0), pattern.apply(1));
            case "getTableTypes" -> CatalogRows.tableTypes();
            case "getTables" ->
                catalog.tables(pattern.apply(0), pattern.apply(1), pattern.apply(2), (String[]) arguments[3]);
            case "getColumns" ->
                catalog.columns(pattern.apply(0), pattern.apply(1), pattern.apply(2), pattern.apply(3));
            case "getFunctions" -> catalog.functions(pattern.apply(0), pattern.apply(1), pattern.apply(2));
            case "getTypeInfo" -> TypeRows.all();
            default -> List.of();
        };
        StructType schema = SqlParser.parseSchema(COLUMNS.getProperty(method));
        List<String> names = schema.names();
        return MullionResultSet.of(
                schema,
                rows.stream().map(row -> names.stream().map(row::get).toList()).toList(),
                new JdbcValues(session));
    }

    private static Properties columns() {
        try (InputStream text = MetaData.class.getResourceAsStream("columns.properties")) {
            Properties columns = new Properties();
            columns.load(text);
            return columns;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
