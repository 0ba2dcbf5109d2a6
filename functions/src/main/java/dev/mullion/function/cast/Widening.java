package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.CALENDAR_INTERVAL;
import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.SMALLINT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP_NTZ;
import static dev.mullion.columns.type.ScalarType.TINYINT;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.IntervalField;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.decimal.DecimalTypes;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How far types may be widened to find one for them all. Each step allows what the one before does. */
enum Widening {
    /** Only to a type that is wider by its nature. */
    TIGHT,
    /** Also to a new decimal type, or from a decimal to a double. */
    WITH_DECIMALS,
    /** Also from a string to the other type in ANSI mode, and to a string without it. */
    WITH_STRINGS;

    /** In each list, a type gives way to those after it. */
    private static final List<DataType> NUMBERS = List.of(TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE);

    private static final List<DataType> DATETIMES = List.of(DATE, TIMESTAMP_NTZ, TIMESTAMP);

    Optional<DataType> ofAll(List<DataType> types, BindContext context) {
        Optional<DataType> common = Optional.of(NULL);
        for (DataType type : types) {
            common = common.flatMap(soFar -> of(soFar, type, context));
        }
        return common;
    }

    Optional<DataType> of(DataType a, DataType b, BindContext context) {
        if (a.equals(b) || a == NULL || b == NULL) {
            return Optional.of(a == NULL ? b : a);
        }
        if (a.isNested() || b.isNested()) {
            return ofNested(a, b, context);
        }
        if (a == STRING || b == STRING) {
            return this == WITH_STRINGS ? withString(a == STRING ? b : a, context.ansi()) : Optional.empty();
        }
        if (a.isNumeric() && b.isNumeric()) {
            return ofNumbers(a, b, context.ansi());
        }
        if (a instanceof DayTimeType x && b instanceof DayTimeType y) {
            return Optional.of(new DayTimeType(first(x.start(), y.start()), last(x.end(), y.end())));
        }
        if (a instanceof YearMonthType x && b instanceof YearMonthType y) {
            return Optional.of(new YearMonthType(first(x.start(), y.start()), last(x.end(), y.end())));
        }
        return a.isDatetime() && b.isDatetime() ? Optional.of(later(DATETIMES, a, b)) : Optional.empty();
    }

    private Optional<DataType> ofNumbers(DataType a, DataType b, boolean ansi) {
        if (!(a instanceof DecimalType) && !(b instanceof DecimalType)) {
            DataType wider = later(NUMBERS, a, b);
            return Optional.of(wider == FLOAT && ansi ? DOUBLE : wider);
        }
        boolean floating = a.layout() == Layout.DOUBLE || b.layout() == Layout.DOUBLE;
        DataType wider = floating ? DOUBLE : DecimalTypes.wider(DecimalTypes.of(a), DecimalTypes.of(b));
        boolean holdsInteger = (a.isIntegral() && wider.equals(b)) || (b.isIntegral() && wider.equals(a));
        return this != TIGHT || holdsInteger ? Optional.of(wider) : Optional.empty();
    }

    private Optional<DataType> ofNested(DataType a, DataType b, BindContext context) {
        List<Field> these = NestedCasts.parts(a);
        List<Field> those = NestedCasts.parts(b);
        if (a.getClass() != b.getClass() || these.size() != those.size()) {
            return Optional.empty();
        }
        List<Field> parts = new ArrayList<>();
        for (int i = 0; i < these.size(); i++) {
            Field x = these.get(i);
            Field y = those.get(i);
            boolean sameName = context.settings().caseSensitive()
                    ? x.name().equals(y.name())
                    : x.name().equalsIgnoreCase(y.name());
            DataType type = of(x.type(), y.type(), context).orElse(null);
            if (!sameName || type == null) {
                return Optional.empty();
            }
            parts.add(new Field(x.name(), type, isNullableAs(x, type, context) || isNullableAs(y, type, context)));
        }
        return Optional.of(NestedCasts.withParts(a, parts));
    }

    private static boolean isNullableAs(Field part, DataType type, BindContext context) {
        return new Conversion(context, context.ansi(), context.onInvalid())
                .of(Formula.parameter(0, part.type(), part.nullable()), type)
                .map(Expression::nullable)
                .orElse(true);
    }

    private static Optional<DataType> withString(DataType other, boolean ansi) {
        if (!ansi) {
            return other == BOOLEAN || other == BINARY || other == CALENDAR_INTERVAL
                    ? Optional.empty()
                    : Optional.of(STRING);
        }
        if (other.isNumeric()) {
            return Optional.of(other.isIntegral() ? BIGINT : DOUBLE);
        }
        return other.isInterval() ? Optional.empty() : Optional.of(other);
    }

    private static DataType later(List<DataType> order, DataType a, DataType b) {
        return order.indexOf(a) > order.indexOf(b) ? a : b;
    }

    private static IntervalField first(IntervalField a, IntervalField b) {
        return a.compareTo(b) < 0 ? a : b;
    }

    private static IntervalField last(IntervalField a, IntervalField b) {
        return a.compareTo(b) > 0 ? a : b;
    }
}
