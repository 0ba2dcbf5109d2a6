package dev.mullion.connector.jdbc.read;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.connector.jdbc.dialect.JavaValues;
import dev.mullion.connector.jdbc.dialect.Kind;
import dev.mullion.connector.jdbc.dialect.RemoteColumn;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.NotNull;
import dev.mullion.time.Dates;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value of a query that is a database's column in another form, so that the database can compare it.
 *
 * @param type of the value, and so of the constants that it is compared with
 * @param isRounded whether a timestamp has lost digits of its second
 */
record Operand(ReadColumn column, DataType type, boolean isRounded, Database database) implements Serializable {
    private static final Pattern UUID_TEXT = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    /** Times outside these years are more than some databases hold, or stand for infinity. */
    private static final int FIRST_DAY = Dates.of(2, 1, 1);

    private static final int LAST_DAY = Dates.of(9998, 12, 31);

    static Optional<Operand> of(Expression value, Function<Column, ReadColumn> columns, Database database) {
        return switch (value) {
            case Column column -> Optional.of(new Operand(columns.apply(column), value.type(), false, database));
            case Call call
            when call.kernel() instanceof NotNull -> of(call.arguments().getFirst(), columns, database);
            case Call call
            when call.name().equals("cast")
                    && holds(call.type(), call.arguments().getFirst().type()) ->
                of(call.arguments().getFirst(), columns, database)
                        .map(inner -> new Operand(inner.column, call.type(), false, database));
            case Call call
            when call.name().startsWith("precision_") ->
                of(call.arguments().getFirst(), columns, database)
                        .map(inner -> new Operand(inner.column, call.type(), true, database));
            default -> Optional.empty();
        };
    }

    /** Whether both types are exact numbers, and each value of the second is also one of the first. */
    private static boolean holds(DataType wide, DataType narrow) {
        DecimalType outer = asDecimal(wide);
        DecimalType inner = asDecimal(narrow);
        return outer != null
                && inner != null
                && outer.scale() >= inner.scale()
                && outer.precision() - outer.scale() - (wide.isIntegral() && !narrow.isIntegral() ? 1 : 0)
                        >= inner.precision() - inner.scale();
    }

    private static @Nullable DecimalType asDecimal(DataType type) {
        return switch (type) {
            case DecimalType decimal -> decimal;
            case ScalarType.TINYINT -> new DecimalType(3, 0);
            case ScalarType.SMALLINT -> new DecimalType(5, 0);
            case ScalarType.INT -> new DecimalType(10, 0);
            case ScalarType.BIGINT -> new DecimalType(19, 0);
            default -> null;
        };
    }

    /** Whether the database finds every row whose value equals a constant. A value that overflows its field is an error. */
    boolean isSearchable() {
        RemoteColumn remote = column.remote();
        DataType declared = column.field().type();
        DecimalType number = asDecimal(declared);
        return remote.comparison() != null
                && switch (remote.kind()) {
                    case INTEGER, DECIMAL ->
                        number != null && number.scale() >= remote.reported().scale();
                    case WALL_CLOCK, INSTANT -> JavaValues.isTimestamp(declared);
                    default -> declared.equals(remote.type());
                };
    }

    /** The condition for {@code = < <= > >=} with a constant. */
    Optional<Translation> compare(String operator, Object value) {
        boolean isEquality = operator.equals("=");
        // A collation orders strings in its own way, but takes the same string for the same.
        if (!isSearchable() || !canSend(value) || (!isEquality && type.layout() == Layout.BYTES)) {
            return Optional.empty();
        }
        long slack = slack(value);
        if (slack == 0) {
            return Optional.of(new Translation(test(operator, value), isExact()));
        }
        List<Sql> bounds = new ArrayList<>();
        if (!operator.startsWith("<")) {
            bounds.add(test(">=", (Long) value - slack));
        }
        if (!operator.startsWith(">")) {
            bounds.add(test("<=", (Long) value + slack));
        }
        return Optional.of(new Translation(Sql.and(bounds), false));
    }

    /** The condition for IN, with at least one constant. */
    Optional<Translation> among(List<Object> values) {
        if (!isSearchable() || !values.stream().allMatch(this::canSend)) {
            return Optional.empty();
        }
        if (values.stream().anyMatch(value -> slack(value) > 0)) {
            return Translation.anyOf(
                    values.stream().map(value -> compare("=", value)).toList());
        }
        Sql list = Sql.join(", ", values.stream().map(this::parameter).toList());
        return Optional.of(new Translation(list.between(comparison().column() + " IN (", ")"), isExact()));
    }

    Optional<Translation> isNull() {
        return readsValuesAsNull() ? Optional.empty() : Optional.of(new Translation(nullTest(" IS NULL"), true));
    }

    Translation isNotNull() {
        return new Translation(nullTest(" IS NOT NULL"), !readsValuesAsNull());
    }

    private Sql nullTest(String test) {
        return Sql.of(database.dialect().testedForNull(column.remote()) + test);
    }

    /** Whether no row can have the value, which the database would refuse to look for. */
    boolean excludes(Object value) {
        return value instanceof String text
                && (column.remote().kind() == Kind.UUID
                        ? !UUID_TEXT.matcher(text).matches()
                        : !database.dialect().canHold(text));
    }

    private boolean canSend(Object value) {
        return switch (value) {
            case String text -> !excludes(text);
            case Double number -> Double.isFinite(number);
            case Integer day when type == ScalarType.DATE -> isOrdinary(day);
            case Long micros when JavaValues.isTimestamp(type) -> isOrdinary(Micros.date(micros));
            default -> true;
        };
    }

    private static boolean isOrdinary(int day) {
        return day >= FIRST_DAY && day <= LAST_DAY;
    }

    /** How far from a timestamp the database may have one that is read as it. */
    private long slack(Object value) {
        if (!JavaValues.isTimestamp(type)) {
            return 0;
        }
        long slack = comparison().slack() + (isRounded ? Micros.PER_SECOND : 0);
        if (!changesZone()) {
            return slack;
        }
        // Around a change of the clocks, times and instants are not in the same order.
        Zone zone = database.zone();
        long reach = 2 * Micros.PER_DAY;
        return slack + Math.abs(zone.offsetAt((Long) value + reach) - zone.offsetAt((Long) value - reach));
    }

    private boolean changesZone() {
        return (type == ScalarType.TIMESTAMP) != (column.remote().kind() == Kind.INSTANT);
    }

    private boolean isExact() {
        return type != ScalarType.STRING && !readsValuesAsNull();
    }

    private boolean readsValuesAsNull() {
        return database.dialect().readsValuesAsNull(column.remote());
    }

    private Sql test(String operator, Object value) {
        return parameter(value).between(comparison().column() + " " + operator + " ", "");
    }

    private Sql parameter(Object value) {
        Object bound = requireNonNull(JavaValues.of(value, type, column.remote().kind(), database.zone()));
        return new Sql(comparison().parameter(), List.of(new Sql.Parameter(column.remote(), bound)));
    }

    private RemoteColumn.Comparison comparison() {
        return requireNonNull(column.remote().comparison());
    }
}
