package dev.mullion.connector.jdbc.dialect;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.connector.jdbc.dialect.RemoteColumn.Comparison;
import dev.mullion.connector.jdbc.dialect.RemoteColumn.Reported;
import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB, through the driver of either. The connection keeps the server's time zone, in which the user's own
 * SQL and the defaults of columns are meant.
 */
final class MySql extends Dialect {
    private static final long serialVersionUID = 1;

    private static final Pattern PLAIN_TEXT = Pattern.compile("(var)?char|(tiny|medium|long)?text|enum");
    private static final Pattern PLAIN_BYTES = Pattern.compile("(var)?binary|(tiny|medium|long)?blob");
    private static final Pattern ENGINE = Pattern.compile("(?m)^\\) ENGINE=(\\w+)");

    @Override
    public Map<String, String> defaultProperties(Driver driver) {
        // Without statements on the server, values are pasted into the text, and a FLOAT arrives with six digits.
        return driver.getClass().getName().startsWith("com.mysql.")
                ? Map.of("useServerPrepStmts", "true", "rewriteBatchedStatements", "true")
                : Map.of(
                        "useServerPrepStmts",
                        "true",
                        "allowLocalInfile",
                        "false",
                        "forceConnectionTimeZoneToSession",
                        "false");
    }

    @Override
    public void stream(Statement statement, int fetchSize) throws SQLException {
        Connection connection = statement.getConnection();
        // The server would hang up on a query whose rows wait for a minute.
        try (Statement setting = connection.createStatement()) {
            setting.execute("SET net_write_timeout = 86400");
        }
        // MySQL's own driver streams only with this size.
        boolean isConnectorJ = connection.getMetaData().getDriverName().startsWith("MySQL");
        statement.setFetchSize(isConnectorJ ? Integer.MIN_VALUE : fetchSize);
    }

    @Override
    public String limit(int rows) {
        return " LIMIT " + rows;
    }

    /** A value is compared in its column's character set. The server refuses one that holds other characters. */
    @Override
    public List<RemoteColumn> columns(
            List<Reported> reported, ResultSetMetaData result, Connection connection, UnaryOperator<String> withoutRows)
            throws SQLException {
        List<RemoteColumn> columns = new ArrayList<>(super.columns(reported, result, connection, withoutRows));
        List<RemoteColumn> texts = columns.stream()
                .filter(column -> column.kind() == Kind.TEXT && column.comparison() != null)
                .toList();
        if (texts.isEmpty()) {
            return columns;
        }
        String collations = texts.stream()
                .map(column -> "COLLATION(MAX(" + column.quoted() + "))")
                .collect(joining(", ", "CONCAT_WS(' ', ", ")"));
        String[] names =
                ask(connection, withoutRows.apply(collations)).getFirst().split(" ");
        for (int index = 0; index < names.length; index++) {
            RemoteColumn column = texts.get(index);
            String parameter = "CONVERT(? USING " + TableName.quote(names[index].split("_")[0], "`") + ") COLLATE "
                    + TableName.quote(names[index], "`");
            columns.set(columns.indexOf(column), column.comparedBy(new Comparison(column.quoted(), parameter, 0)));
        }
        return columns;
    }

    @Override
    RemoteColumn column(Reported column) {
        boolean signed = column.signed();
        String name = column.typeName().replace(" unsigned", "");
        if (column.sqlType() == Types.BOOLEAN || column.sqlType() == Types.BIT) {
            // TINYINT(1) holds any number, and a query may declare it as one.
            return column.precision() > 1 && name.equals("bit")
                    ? RemoteColumn.opaque(column, Kind.BINARY, ScalarType.BINARY)
                    : RemoteColumn.comparable(column, Kind.INTEGER, ScalarType.BOOLEAN);
        }
        return switch (name) {
            case "tinyint" ->
                RemoteColumn.comparable(column, Kind.INTEGER, signed ? ScalarType.TINYINT : ScalarType.SMALLINT);
            case "smallint" ->
                RemoteColumn.comparable(column, Kind.INTEGER, signed ? ScalarType.SMALLINT : ScalarType.INT);
            case "mediumint" -> RemoteColumn.comparable(column, Kind.INTEGER, ScalarType.INT);
            case "float" -> RemoteColumn.opaque(column, Kind.FLOAT, signed ? ScalarType.FLOAT : ScalarType.DOUBLE);
            case "double" -> RemoteColumn.comparable(column, Kind.DOUBLE, ScalarType.DOUBLE);
            case "date" -> RemoteColumn.comparable(column, Kind.DATE, ScalarType.DATE);
            case "datetime" -> RemoteColumn.comparable(column, Kind.WALL_CLOCK, ScalarType.TIMESTAMP);
            // The server compares in its own zone, which is less than a day from UTC.
            case "timestamp" ->
                new RemoteColumn(
                        column,
                        Kind.INSTANT,
                        ScalarType.TIMESTAMP,
                        new Comparison(column.quoted(), "?", Micros.PER_DAY));
            case "year" ->
                RemoteColumn.opaque(
                        column, Kind.YEAR, column.sqlType() == Types.DATE ? ScalarType.DATE : ScalarType.SMALLINT);
            case "uuid" -> RemoteColumn.comparable(column, Kind.UUID, ScalarType.STRING);
            case "json", "inet4", "inet6", "null" -> RemoteColumn.opaque(column, Kind.TEXT, ScalarType.STRING);
            case String text
            when PLAIN_TEXT.matcher(text).matches() -> RemoteColumn.comparable(column, Kind.TEXT, ScalarType.STRING);
            case String bytes
            when PLAIN_BYTES.matcher(bytes).matches() ->
                RemoteColumn.comparable(column, Kind.BINARY, ScalarType.BINARY);
            default -> super.column(column);
        };
    }

    @Override
    public int paddedLength(Reported column) {
        return 0;
    }

    /** The date 0000-00-00 stands for none. */
    @Override
    public boolean readsValuesAsNull(RemoteColumn column) {
        return Set.of(Kind.DATE, Kind.YEAR, Kind.WALL_CLOCK, Kind.INSTANT).contains(column.kind());
    }

    /** The drivers would take times through the zone of this process, and each has its own way with zero dates. */
    @Override
    public String selected(RemoteColumn column) {
        return switch (column.kind()) {
            case DATE, TIME, WALL_CLOCK -> "CAST(" + column.quoted() + " AS CHAR)";
            case INSTANT -> "UNIX_TIMESTAMP(" + column.quoted() + ")";
            case YEAR -> column.quoted() + " + 0";
            default -> column.quoted();
        };
    }

    @Override
    Getter timeGetter(RemoteColumn column) {
        return switch (column.kind()) {
            case DATE -> Getter.of(ResultSet::getString, MySqlTimes::date);
            case TIME -> Getter.of(ResultSet::getString, text -> MySqlTimes.time(text, 0));
            case WALL_CLOCK -> Getter.of(ResultSet::getString, MySqlTimes::dateTime);
            case YEAR -> Getter.<Integer>of(ResultSet::getInt, year -> year == 0 ? null : Dates.of(year, 1, 1));
            default ->
                Getter.of(
                        ResultSet::getBigDecimal,
                        seconds -> seconds.signum() == 0
                                ? null
                                : seconds.movePointRight(6).longValue());
        };
    }

    @Override
    public String parameter(RemoteColumn column, DataType type) {
        return column.kind() == Kind.INSTANT && JavaValues.isTimestamp(type)
                ? "CONVERT_TZ(?, '+00:00', @@session.time_zone)"
                : "?";
    }

    /** CONVERT_TZ leaves an earlier instant as it is, and a server west of Greenwich takes that for a later one. */
    @Override
    public void requireStorable(RemoteColumn column, @Nullable Object value) throws SQLException {
        if (value instanceof OffsetDateTime instant && instant.toEpochSecond() < 1) {
            throw new SQLDataException(
                    "The TIMESTAMP column %s cannot hold %s. Cast it to TIMESTAMP_NTZ, for a DATETIME column."
                            .formatted(column.name(), instant),
                    "22008");
        }
    }

    /** Times go as text, since MySQL's driver drops their fractions when it meets MariaDB. */
    @Override
    public void bind(PreparedStatement statement, int index, RemoteColumn column, @Nullable Object value)
            throws SQLException {
        Object sent = switch (value) {
            case OffsetDateTime utc -> MySqlTimes.text(utc.toLocalDateTime());
            case LocalDateTime time -> MySqlTimes.text(time);
            case LocalTime time -> time.toString();
            case null, default -> value;
        };
        bindObject(statement, index, column, sent);
    }

    /** Spark's TIMESTAMP and DATETIME would drop the fraction of a second, and its BLOB ends at 64 kB. */
    @Override
    public String typeName(DataType type, DatabaseMetaData database) throws SQLException {
        return switch (type) {
            case ScalarType.BOOLEAN -> "BIT(1)";
            case ScalarType.TINYINT, ScalarType.FLOAT -> type.sql();
            case ScalarType.STRING -> "LONGTEXT";
            case ScalarType.BINARY -> "LONGBLOB";
            // Without NULL, older servers put the current time in the place of one.
            case ScalarType.TIMESTAMP -> "TIMESTAMP(6) NULL";
            case ScalarType.TIMESTAMP_NTZ -> "DATETIME(6)";
            default -> super.typeName(type, database);
        };
    }

    @Override
    public boolean isMissingTable(SQLException failure) {
        return "42S02".equals(failure.getSQLState());
    }

    /** One statement, which takes effect as a whole. */
    @Override
    public List<String> rename(List<Dialect.Renaming> renamings) {
        return List.of(renamings.stream()
                .map(each -> each.from().sql() + " TO " + each.to().sql())
                .collect(joining(", ", "RENAME TABLE ", "")));
    }

    @Override
    public boolean rollsBack(TableName table, Connection connection) throws SQLException {
        Matcher engine = ENGINE.matcher(definition(table, connection));
        return engine.find()
                && ask(
                                connection,
                                "SELECT transactions FROM information_schema.engines WHERE engine = ?",
                                engine.group(1))
                        .contains("YES");
    }

    @Override
    public boolean isView(TableName table, Connection connection) throws SQLException {
        return !definition(table, connection).startsWith("CREATE TABLE");
    }

    private static String definition(TableName table, Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet shown = statement.executeQuery("SHOW CREATE TABLE " + table.sql())) {
            return shown.next() ? shown.getString(2) : "";
        }
    }

    @Override
    public Optional<String> onConflict(List<RemoteColumn> key, List<RemoteColumn> others) {
        return Optional.of((others.isEmpty() ? key : others)
                .stream()
                        .map(column -> column.quoted() + " = VALUES(" + column.quoted() + ")")
                        .collect(joining(", ", " ON DUPLICATE KEY UPDATE ", "")));
    }
}
