package dev.mullion.connector.jdbc.dialect;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.connector.jdbc.dialect.RemoteColumn.Comparison;
import dev.mullion.connector.jdbc.dialect.RemoteColumn.Reported;
import dev.mullion.time.Micros;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. */
final class Postgres extends Dialect {
    private static final long serialVersionUID = 1;

    /** What Spark reads -infinity and infinity as. */
    private static final LocalDateTime EARLIEST = LocalDateTime.of(1, 1, 1, 0, 0);

    private static final LocalDateTime LATEST = LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_000_000);

    @Override
    public Map<String, String> defaultProperties(Driver driver) {
        return Map.of("reWriteBatchedInserts", "true", "ApplicationName", "Mullion", "tcpKeepAlive", "true");
    }

    /** From a query's sixth run on, the driver would fetch binary values, and give some of them another text. */
    @Override
    public Map<String, String> lookupProperties() {
        return Map.of("prepareThreshold", "0");
    }

    @Override
    public String limit(int rows) {
        return " LIMIT " + rows;
    }

    /** The type of an array says nothing of its dimensions, but the declaration of its column does. */
    @Override
    public List<RemoteColumn> columns(
            List<Reported> reported, ResultSetMetaData result, Connection connection, UnaryOperator<String> withoutRows)
            throws SQLException {
        List<RemoteColumn> columns = new ArrayList<>();
        for (Reported column : reported) {
            if (column.sqlType() != Types.ARRAY) {
                columns.add(column(column));
                continue;
            }
            List<String> dimensions = ask(
                    connection,
                    "SELECT greatest(min(attndims), 1) FROM pg_attribute JOIN pg_class ON attrelid = pg_class.oid"
                            + " WHERE relname = ? AND attname = ?",
                    result.getTableName(columns.size() + 1),
                    column.name());
            RemoteColumn element = column(column);
            DataType type = element.type();
            for (int level = Integer.parseInt(dimensions.getFirst()); level > 0; level--) {
                type = new ArrayType(type, true);
            }
            columns.add(RemoteColumn.opaque(column, element.kind(), type));
        }
        return columns;
    }

    @Override
    RemoteColumn column(Reported column) {
        return switch (elementTypeName(column)) {
            case "bool" -> RemoteColumn.comparable(column, Kind.BOOLEAN, ScalarType.BOOLEAN);
            case "bit" ->
                column.precision() == 1
                        ? RemoteColumn.opaque(column, Kind.BOOLEAN, ScalarType.BOOLEAN)
                        : RemoteColumn.opaque(column, Kind.TEXT, ScalarType.BINARY);
            case "int2", "smallserial" -> RemoteColumn.comparable(column, Kind.INTEGER, ScalarType.SMALLINT);
            case "int4", "serial" -> RemoteColumn.comparable(column, Kind.INTEGER, ScalarType.INT);
            case "int8", "bigserial" -> RemoteColumn.comparable(column, Kind.INTEGER, ScalarType.BIGINT);
            case "oid" -> RemoteColumn.opaque(column, Kind.INTEGER, ScalarType.BIGINT);
            case "numeric" -> decimal(withSignedScale(column));
            case "float4" -> RemoteColumn.opaque(column, Kind.FLOAT, ScalarType.FLOAT);
            case "float8" -> RemoteColumn.comparable(column, Kind.DOUBLE, ScalarType.DOUBLE);
            case "text", "varchar", "bpchar", "name", "citext" ->
                RemoteColumn.comparable(column, Kind.TEXT, ScalarType.STRING);
            case "uuid" -> RemoteColumn.comparable(column, Kind.UUID, ScalarType.STRING);
            case "bytea" -> RemoteColumn.comparable(column, Kind.BINARY, ScalarType.BINARY);
            case "date" -> RemoteColumn.comparable(column, Kind.DATE, ScalarType.DATE);
            case "time" -> RemoteColumn.opaque(column, Kind.TIME, ScalarType.TIMESTAMP);
            case "timetz" -> RemoteColumn.opaque(column, Kind.INSTANT, ScalarType.TIMESTAMP);
            case "timestamp" -> RemoteColumn.comparable(column, Kind.WALL_CLOCK, ScalarType.TIMESTAMP);
            case "timestamptz" -> RemoteColumn.comparable(column, Kind.INSTANT, ScalarType.TIMESTAMP);
            // An enum refuses to be compared with a word that it lacks.
            default ->
                new RemoteColumn(
                        column,
                        Kind.TEXT,
                        ScalarType.STRING,
                        column.sqlType() == Types.VARCHAR ? new Comparison(column.quoted() + "::text", "?", 0) : null);
        };
    }

    /** The server keeps a scale in eleven bits, which the driver reads as unsigned. */
    private static Reported withSignedScale(Reported column) {
        int unused = Integer.SIZE - 11;
        return new Reported(
                column.name(),
                column.quoted(),
                column.sqlType(),
                column.typeName(),
                column.precision(),
                column.scale() << unused >> unused,
                column.signed());
    }

    /** Of a row, IS NULL would ask about its fields. */
    @Override
    public String testedForNull(RemoteColumn column) {
        boolean isRow = column.reported().sqlType() == Types.STRUCT
                || column.reported().typeName().equals("record");
        return column.quoted() + (isRow ? "::text" : "");
    }

    /** The type of an array has the name of its elements' type behind an underscore. */
    private static String elementTypeName(Reported column) {
        return column.sqlType() == Types.ARRAY ? column.typeName().replaceFirst("(^|\")_", "$1") : column.typeName();
    }

    @Override
    public boolean canHold(String text) {
        return text.indexOf('\0') < 0;
    }

    @Override
    public Getter getter(RemoteColumn column, DataType type) {
        if (!(type instanceof ArrayType arrayType)) {
            return super.getter(column, type);
        }
        Getter element = getter(column, arrayType.element());
        boolean isNested = arrayType.element() instanceof ArrayType;
        return (rows, index) -> {
            Array array = rows.getArray(index);
            if (array == null) {
                return null;
            }
            List<@Nullable Object> values = new ArrayList<>();
            try (ResultSet elements = array.getResultSet()) {
                while (elements.next()) {
                    if (values.isEmpty() && isNested != (elements.getMetaData().getColumnType(2) == Types.ARRAY)) {
                        throw new SQLDataException("An array has other dimensions than its column's type.");
                    }
                    values.add(element.getOrNull(elements, 2));
                }
            }
            return values;
        };
    }

    @Override
    Getter timeGetter(RemoteColumn column) {
        if (elementTypeName(column.reported()).equals("timetz")) {
            return Getter.of(
                    (rows, index) -> rows.getObject(index, OffsetTime.class),
                    time -> Micros.of(time.atDate(LocalDate.EPOCH).toInstant()));
        }
        return switch (column.kind()) {
            case DATE ->
                Getter.of((rows, index) -> rows.getObject(index, LocalDate.class), date ->
                        (int) finite(date.atStartOfDay()).toLocalDate().toEpochDay());
            case TIME -> Getter.of((rows, index) -> rows.getObject(index, LocalTime.class), JavaValues::micros);
            case WALL_CLOCK ->
                Getter.of(
                        (rows, index) -> rows.getObject(index, LocalDateTime.class),
                        time -> JavaValues.micros(finite(time)));
            default ->
                Getter.of(
                        (rows, index) -> rows.getObject(index, OffsetDateTime.class),
                        time -> isFinite(time.toLocalDateTime())
                                ? Micros.of(time.toInstant())
                                : JavaValues.micros(finite(time.toLocalDateTime())));
        };
    }

    private static boolean isFinite(LocalDateTime time) {
        return Math.abs(time.getYear()) != java.time.Year.MAX_VALUE;
    }

    private static LocalDateTime finite(LocalDateTime time) {
        return isFinite(time) ? time : time.getYear() < 0 ? EARLIEST : LATEST;
    }

    /** A string is sent without a type, so that it also serves as a uuid, a json or an enum. */
    @Override
    public void bind(PreparedStatement statement, int index, RemoteColumn column, @Nullable Object value)
            throws SQLException {
        switch (value) {
            case null -> statement.setNull(index, Types.OTHER);
            case String text -> statement.setObject(index, text, Types.OTHER);
            case Object[] elements -> statement.setObject(index, arrayText(elements), Types.OTHER);
            default -> bindObject(statement, index, column, value);
        }
    }

    private static String arrayText(@Nullable Object value) {
        return switch (value) {
            case null -> "NULL";
            case Object[] elements ->
                Arrays.stream(elements).map(Postgres::arrayText).collect(joining(",", "{", "}"));
            case byte[] bytes -> arrayText("\\x" + HexFormat.of().formatHex(bytes));
            default -> '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        };
    }

    @Override
    public boolean stores(DataType type) {
        return type instanceof ArrayType array ? stores(array.element()) : super.stores(type);
    }

    @Override
    public String typeName(DataType type, DatabaseMetaData database) throws SQLException {
        return switch (type) {
            case ArrayType array -> typeName(array.element(), database) + "[]";
            case ScalarType.BOOLEAN -> "BOOLEAN";
            case ScalarType.STRING -> "TEXT";
            case ScalarType.BINARY -> "BYTEA";
            case ScalarType.TIMESTAMP -> "TIMESTAMP WITH TIME ZONE";
            default -> super.typeName(type, database);
        };
    }

    @Override
    public boolean isMissingTable(SQLException failure) {
        return "42P01".equals(failure.getSQLState());
    }

    /** The server finds the table along its search path. */
    @Override
    public Set<String> referringTables(TableName table, Connection connection) throws SQLException {
        return new TreeSet<>(ask(
                connection,
                "SELECT conrelid::regclass::text FROM pg_constraint"
                        + " WHERE confrelid = ?::text::regclass AND conrelid <> confrelid AND conparentid = 0",
                table.sql()));
    }

    @Override
    public Optional<String> onConflict(List<RemoteColumn> key, List<RemoteColumn> others) {
        String action = others.isEmpty()
                ? "NOTHING"
                : others.stream()
                        .map(column -> column.quoted() + " = EXCLUDED." + column.quoted())
                        .collect(joining(", ", "UPDATE SET ", ""));
        return Optional.of(
                key.stream().map(RemoteColumn::quoted).collect(joining(", ", " ON CONFLICT (", ") DO ")) + action);
    }
}
