package dev.mullion.function.cast;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.CALENDAR_INTERVAL;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.STRING;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Spark's rules for the casts that a query implies, in ANSI mode and without it. */
public final class Coercion {
    private Coercion() {}

    /**
     * The argument as a parameter of type {@code wanted} takes it, or empty if no cast is implied. A string that is
     * cast to a date or a timestamp here fails as {@link BindContext#onUnparsed} says.
     */
    public static Optional<Expression> forParameter(Expression argument, DataType wanted, BindContext context) {
        if (!isImplied(argument.type(), wanted, context.ansi())) {
            return Optional.empty();
        }
        if (argument.type().getClass() == wanted.getClass()
                && hasFields(wanted)
                && !argument.type().equals(wanted)) {
            // An interval parameter takes any fields, so nothing is cut off.
            return Optional.of(Conversion.unchanged(argument, wanted));
        }
        boolean parsesDatetime = argument.type() == STRING && wanted.isDatetime();
        return new Conversion(context, context.ansi(), parsesDatetime ? context.onUnparsed() : context.onInvalid())
                .of(argument, wanted);
    }

    /** The type that holds values of all the types, as for UNION, CASE and coalesce. */
    public static Optional<DataType> commonType(List<DataType> types, BindContext context) {
        List<DataType> ordered = new ArrayList<>(types);
        if (!context.ansi()) {
            // Types that have nothing else in common can still all become strings, if a string is met first.
            ordered.sort(Comparator.comparing(type -> !hasStrings(type)));
        }
        return Widening.WITH_STRINGS.ofAll(ordered, context);
    }

    /** As {@link #commonType}, but a string goes only with strings, as for VALUES. */
    public static Optional<DataType> commonTypeWithoutStrings(List<DataType> types, BindContext context) {
        return Widening.WITH_DECIMALS.ofAll(types, context);
    }

    /** The one of two types that holds the other's values, at every level of a nested type. */
    public static Optional<DataType> tightestType(DataType a, DataType b, BindContext context) {
        return Widening.TIGHT.of(a, b, context);
    }

    /** The type in which two values are compared, unless they have the {@link #sameShape}. */
    public static Optional<DataType> forComparison(DataType a, DataType b, BindContext context) {
        if (a.isNested() || b.isNested()) {
            return tightestType(a, b, context);
        }
        DataType other = a == STRING ? b : a;
        if ((a == STRING) == (b == STRING) || other == NULL) {
            return Widening.WITH_DECIMALS.of(a, b, context);
        }
        if (other.isInterval()) {
            return Optional.empty();
        }
        return context.ansi()
                ? Widening.WITH_STRINGS.of(a, b, context)
                : Optional.of(other instanceof DecimalType ? DOUBLE : other);
    }

    /** Whether two types differ at most in the names and the nullability of their parts. */
    public static boolean sameShape(DataType a, DataType b) {
        if (!a.isNested() || a.getClass() != b.getClass()) {
            return a.equals(b);
        }
        List<Field> these = NestedCasts.parts(a);
        List<Field> those = NestedCasts.parts(b);
        return these.size() == those.size()
                && IntStream.range(0, these.size())
                        .allMatch(
                                i -> sameShape(these.get(i).type(), those.get(i).type()));
    }

    private static boolean isImplied(DataType from, DataType to, boolean ansi) {
        if (from.equals(to) || from == NULL) {
            return true;
        }
        if (from.isNested() || to.isNested()) {
            return (from instanceof ArrayType source && to instanceof ArrayType target)
                    ? isImplied(source.element(), target.element(), ansi)
                    : sameShape(from, to);
        }
        if (to == STRING) {
            return ansi || from != CALENDAR_INTERVAL;
        }
        if (from == STRING) {
            return ansi ? to != CALENDAR_INTERVAL : to.isNumeric() || to.isDatetime() || to == BINARY;
        }
        return (from.isNumeric() && to.isNumeric())
                || (from.isDatetime() && to.isDatetime())
                || (hasFields(from) && from.getClass() == to.getClass());
    }

    private static boolean hasFields(DataType type) {
        return type instanceof DayTimeType || type instanceof YearMonthType;
    }

    private static boolean hasStrings(DataType type) {
        return type == STRING || (type instanceof ArrayType array && hasStrings(array.element()));
    }
}
