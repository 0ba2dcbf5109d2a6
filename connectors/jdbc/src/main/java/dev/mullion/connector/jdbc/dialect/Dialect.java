package dev.mullion.connector.jdbc.dialect;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.connector.jdbc.dialect.RemoteColumn.Reported;
import dev.mullion.time.Micros;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A database of which only JDBC and standard SQL are known. Subclasses know better. */
public class Dialect implements Serializable {
    private static final long serialVersionUID = 1;

    /** Spark's type for a decimal that declares no precision. */
    private static final DecimalType ANY_DECIMAL = new DecimalType(38, 18);

    /** The scale that Oracle reports for a NUMBER or FLOAT whose point may stand anywhere. */
    private static final int FLOATING_SCALE = -127;

    Dialect() {}

    public static Dialect of(String url) {
        return switch (url.split(":", 3)[1].toLowerCase(Locale.ROOT)) {
            case "mysql", "mariadb" -> new MySql();
            case "postgresql" -> new Postgres();
            case "derby", "db2" -> new Derby();
            default -> new Dialect();
        };
    }

    /** Connection properties that hold unless the user sets them. */
    public Map<String, String> defaultProperties(Driver driver) {
        return Map.of();
    }

    /** More of those, for a connection that runs one query again and again. */
    public Map<String, String> lookupProperties() {
        return Map.of();
    }

    /** Has the statement's rows arrive a few at a time. */
    public void stream(Statement statement, int fetchSize) throws SQLException {
        statement.setFetchSize(fetchSize);
    }

    /** What follows a query to end it after so many rows, if more than {@link Statement#setMaxRows} helps. */
    public String limit(int rows) {
        return "";
    }

    /**
     * Maps the columns of a query's result.
     *
     * @param withoutRows gives the query that selects a list of expressions from no rows of the same source
     */
    public List<RemoteColumn> columns(
            List<Reported> reported, ResultSetMetaData result, Connection connection, UnaryOperator<String> withoutRows)
            throws SQLException {
        return reported.stream().map(this::column).toList();
    }

    RemoteColumn column(Reported column) {
        return switch (column.sqlType()) {
            case Types.BIT, Types.BOOLEAN -> RemoteColumn.opaque(column, Kind.BOOLEAN, ScalarType.BOOLEAN);
            case Types.TINYINT, Types.SMALLINT -> RemoteColumn.comparable(column, Kind.INTEGER, ScalarType.INT);
            case Types.INTEGER ->
                RemoteColumn.comparable(column, Kind.INTEGER, column.signed() ? ScalarType.INT : ScalarType.BIGINT);
            case Types.BIGINT ->
                column.signed()
                        ? RemoteColumn.comparable(column, Kind.INTEGER, ScalarType.BIGINT)
                        : RemoteColumn.comparable(column, Kind.DECIMAL, new DecimalType(20, 0));
            case Types.DECIMAL, Types.NUMERIC -> decimal(column);
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> RemoteColumn.opaque(column, Kind.DOUBLE, ScalarType.DOUBLE);
            case Types.VARCHAR, Types.NVARCHAR -> RemoteColumn.comparable(column, Kind.TEXT, ScalarType.STRING);
            case Types.CHAR,
                    Types.NCHAR,
                    Types.LONGVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB,
                    Types.NCLOB,
                    Types.SQLXML,
                    Types.ROWID,
                    Types.REF,
                    Types.STRUCT -> RemoteColumn.opaque(column, Kind.TEXT, ScalarType.STRING);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                RemoteColumn.opaque(column, Kind.BINARY, ScalarType.BINARY);
            case Types.DATE -> RemoteColumn.opaque(column, Kind.DATE, ScalarType.DATE);
            case Types.TIME -> RemoteColumn.opaque(column, Kind.TIME, ScalarType.TIMESTAMP);
            case Types.TIMESTAMP -> RemoteColumn.opaque(column, Kind.WALL_CLOCK, ScalarType.TIMESTAMP);
            case Types.TIMESTAMP_WITH_TIMEZONE -> RemoteColumn.opaque(column, Kind.INSTANT, ScalarType.TIMESTAMP);
            default -> RemoteColumn.opaque(column, Kind.UNSUPPORTED, ScalarType.STRING);
        };
    }

    /** Beyond 38 digits the fraction gives way. The values are then rounded, and so not those that the database compares. */
    static RemoteColumn decimal(Reported column) {
        if (column.precision() == 0
                || column.scale() == FLOATING_SCALE
                || column.typeName().equals("decfloat")) {
            return RemoteColumn.opaque(column, Kind.DECIMAL, ANY_DECIMAL);
        }
        int whole = Math.max(0, column.precision() - column.scale());
        int scale = Math.clamp(column.scale(), 0, Math.max(0, DecimalType.MAX_PRECISION - whole));
        DecimalType type = new DecimalType(Math.min(whole + scale, DecimalType.MAX_PRECISION), scale);
        return scale < column.scale()
                ? RemoteColumn.opaque(column, Kind.DECIMAL, type)
                : RemoteColumn.comparable(column, Kind.DECIMAL, type);
    }

    /** The length to which the column's strings are padded, or 0. A CHAR without a length reports a huge one. */
    public int paddedLength(Reported column) {
        boolean isChar = column.sqlType() == Types.CHAR || column.sqlType() == Types.NCHAR;
        return isChar && column.precision() <= Short.MAX_VALUE ? column.precision() : 0;
    }

    /** Whether a value that is not NULL in the database may be read as NULL. */
    public boolean readsValuesAsNull(RemoteColumn column) {
        return false;
    }

    public boolean canHold(String text) {
        return true;
    }

    /** Fails for one of {@link JavaValues} that the database would take, and store as another. */
    public void requireStorable(RemoteColumn column, @Nullable Object value) throws SQLException {}

    /** What IS NULL is asked of. */
    public String testedForNull(RemoteColumn column) {
        return column.quoted();
    }

    /** The item of a select list that {@link #getter} reads. */
    public String selected(RemoteColumn column) {
        return column.quoted();
    }

    /** A getter for one thread, of values that have a type from {@link RemoteColumn#fetchedAs}. */
    public Getter getter(RemoteColumn column, DataType type) {
        if (type instanceof DecimalType decimal) {
            return Getter.of(ResultSet::getBigDecimal, number -> fit(number, decimal));
        }
        return switch ((ScalarType) type) {
            case BOOLEAN -> ResultSet::getBoolean;
            case BIGINT -> ResultSet::getLong;
            case FLOAT -> (rows, index) -> (double) rows.getFloat(index);
            case DOUBLE -> ResultSet::getDouble;
            case STRING -> ResultSet::getString;
            case BINARY -> ResultSet::getBytes;
            default -> timeGetter(column);
        };
    }

    Getter timeGetter(RemoteColumn column) {
        Calendar utc = utc();
        return switch (column.kind()) {
            case DATE ->
                Getter.of(
                        (rows, index) -> rows.getDate(index, utc),
                        date -> Micros.date(date.getTime() * Micros.PER_MILLISECOND));
            case TIME ->
                Getter.of(
                        (rows, index) -> rows.getTime(index, utc),
                        time -> Micros.timeOfDay(time.getTime() * Micros.PER_MILLISECOND));
            default -> Getter.of((rows, index) -> rows.getTimestamp(index, utc), time -> Micros.of(time.toInstant()));
        };
    }

    private static BigDecimal fit(BigDecimal number, DecimalType type) {
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
            throw new ArithmeticException(number.toPlainString() + " does not fit " + type.sql());
        }
        return rounded;
    }

    /** The SQL that stands for a value of the type on its way into the column. */
    public String parameter(RemoteColumn column, DataType type) {
        return "?";
    }

    /** Binds one of {@link JavaValues}. Not every driver takes those of {@code java.time}. */
    public void bind(PreparedStatement statement, int index, RemoteColumn column, @Nullable Object value)
            throws SQLException {
        switch (value) {
            case LocalDate date ->
                statement.setDate(
                        index,
                        new java.sql.Date(Duration.ofDays(date.toEpochDay()).toMillis()),
                        utc());
            case LocalTime time -> statement.setTime(index, new java.sql.Time(time.toNanoOfDay() / 1_000_000), utc());
            case LocalDateTime time ->
                statement.setTimestamp(index, Timestamp.from(time.toInstant(ZoneOffset.UTC)), utc());
            case null, default -> bindObject(statement, index, column, value);
        }
    }

    static void bindObject(PreparedStatement statement, int index, RemoteColumn column, @Nullable Object value)
            throws SQLException {
        switch (value) {
            case null -> statement.setNull(index, column.reported().sqlType());
            case Integer number -> statement.setInt(index, number);
            case Long number -> statement.setLong(index, number);
            case Double number -> statement.setDouble(index, number);
            case BigDecimal number -> statement.setBigDecimal(index, number);
            case String text -> statement.setString(index, text);
            case byte[] bytes -> statement.setBytes(index, bytes);
            default -> statement.setObject(index, value);
        }
    }

    /** A calendar without gaps: no summer time, and no change from the Julian one. */
    private static Calendar utc() {
        GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        calendar.setGregorianChange(new java.sql.Date(Long.MIN_VALUE));
        return calendar;
    }

    /** The first value of each row that a query with text parameters gives. */
    static List<String> ask(Connection connection, String query, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setString(index + 1, parameters[index]);
            }
            List<String> answers = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    answers.add(rows.getString(1));
                }
            }
            return answers;
        }
    }

    /** Whether a column can hold values of the type. */
    public boolean stores(DataType type) {
        return type instanceof DecimalType
                || (type instanceof ScalarType && type.isOrderable() && type != ScalarType.NULL);
    }

    /** The name in CREATE TABLE of a type that the database {@link #stores}. */
    public String typeName(DataType type, DatabaseMetaData database) throws SQLException {
        if (!(type instanceof ScalarType scalar)) {
            return type.sql();
        }
        return switch (scalar) {
            case TINYINT, SMALLINT -> "SMALLINT";
            case INT -> "INTEGER";
            case FLOAT -> "REAL";
            case DOUBLE -> "DOUBLE PRECISION";
            case TIMESTAMP, TIMESTAMP_NTZ -> "TIMESTAMP";
            case BOOLEAN -> offered(database, "BOOLEAN", Types.BOOLEAN, Types.BIT);
            case STRING -> offered(database, "TEXT", Types.CLOB, Types.LONGNVARCHAR);
            case BINARY -> offered(database, "BLOB", Types.BLOB, Types.LONGVARBINARY);
            default -> type.sql();
        };
    }

    /** The database's name for the first of the types that it has. */
    private static String offered(DatabaseMetaData database, String otherwise, int... sqlTypes) throws SQLException {
        Map<Integer, String> names = new HashMap<>();
        try (ResultSet types = database.getTypeInfo()) {
            while (types.next()) {
                String name = types.getString("TYPE_NAME");
                names.putIfAbsent(types.getInt("DATA_TYPE"), name);
            }
        }
        return Arrays.stream(sqlTypes)
                .filter(names::containsKey)
                .mapToObj(names::get)
                .findFirst()
                .orElse(otherwise);
    }

    /** Whether a query failed because its table is not there. */
    public boolean isMissingTable(SQLException failure) {
        // Each database has its own code, and some have none. A wrong guess only makes CREATE TABLE fail.
        return !String.valueOf(failure.getSQLState()).startsWith("08");
    }

    /** The statements that give tables new names in their schemas, in order. */
    public List<String> rename(List<Renaming> renamings) {
        return renamings.stream()
                .map(each -> "ALTER TABLE " + each.from().sql() + " RENAME TO "
                        + each.to().unqualified())
                .toList();
    }

    /** A table and its new name. */
    public record Renaming(TableName from, TableName to) {}

    /** Whether a rollback undoes changes to the table's rows. */
    public boolean rollsBack(TableName table, Connection connection) throws SQLException {
        return connection.getMetaData().supportsTransactions();
    }

    /** Whether the name is a view's, as far as a failed DROP TABLE would tell too late. */
    public boolean isView(TableName table, Connection connection) throws SQLException {
        return false;
    }

    /** The other tables whose foreign keys refer to this one. */
    public Set<String> referringTables(TableName table, Connection connection) throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        boolean hasSchemas = database.supportsSchemasInTableDefinitions();
        String place = table.qualifier().orElse(hasSchemas ? connection.getSchema() : connection.getCatalog());
        Set<String> names = new TreeSet<>();
        try (ResultSet keys =
                database.getExportedKeys(hasSchemas ? null : place, hasSchemas ? place : null, table.name())) {
            while (keys.next()) {
                String otherPlace = keys.getString(hasSchemas ? "FKTABLE_SCHEM" : "FKTABLE_CAT");
                String other = keys.getString("FKTABLE_NAME");
                if (!other.equals(table.name()) || !Objects.equals(place, otherPlace)) {
                    names.add(other);
                }
            }
        }
        return names;
    }

    /** What follows INSERT ... VALUES to update the row that has the key, or empty if the database is not known to. */
    public Optional<String> onConflict(List<RemoteColumn> key, List<RemoteColumn> others) {
        return Optional.empty();
    }
}
