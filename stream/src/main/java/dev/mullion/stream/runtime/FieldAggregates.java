package dev.mullion.stream.runtime;

import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.runtime.object.FieldAccess;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The built-in aggregates over a field. They change neither of their arguments. */
public final class FieldAggregates {
    private FieldAggregates() {}

    /** The first element with the sum in its field. Whole numbers wrap around, as in Flink. */
    public static <T> ReduceFunction<T> sum(FieldAccess field) {
        return (first, second) ->
                Elements.cast(field.with(first, add(field.require(first), field.require(second), field)));
    }

    /** The first element with the least value in its field. */
    public static <T> ReduceFunction<T> min(FieldAccess field) {
        return extreme(field, -1);
    }

    public static <T> ReduceFunction<T> max(FieldAccess field) {
        return extreme(field, 1);
    }

    /** The element with the least value; on a tie the first, or else the last. */
    public static <T> ReduceFunction<T> minBy(FieldAccess field, boolean firstOnTie) {
        return extremeBy(field, -1, firstOnTie);
    }

    public static <T> ReduceFunction<T> maxBy(FieldAccess field, boolean firstOnTie) {
        return extremeBy(field, 1, firstOnTie);
    }

    private static <T> ReduceFunction<T> extreme(FieldAccess field, int direction) {
        return (first, second) -> {
            Object value = field.require(second);
            return direction * compare(value, field.require(first), field) > 0
                    ? Elements.<T>cast(field.with(first, value))
                    : first;
        };
    }

    private static <T> ReduceFunction<T> extremeBy(FieldAccess field, int direction, boolean firstOnTie) {
        return (first, second) -> {
            int order = direction * compare(field.require(second), field.require(first), field);
            return order > 0 || (order == 0 && !firstOnTie) ? second : first;
        };
    }

    private static int compare(Object left, Object right, FieldAccess field) {
        if (!(left instanceof Comparable<?>)) {
            throw unfit(field, left, "compared");
        }
        return Integer.signum(Elements.<Comparable<Object>>cast(left).compareTo(right));
    }

    @SuppressWarnings("IfChainToSwitch") // A switch over types costs more on Java 21, and this runs for each element.
    private static Object add(Object left, Object right, FieldAccess field) {
        if (left instanceof Long number) {
            return number + (Long) right;
        } else if (left instanceof Integer number) {
            return number + (Integer) right;
        } else if (left instanceof Double number) {
            return number + (Double) right;
        } else if (left instanceof Float number) {
            return number + (Float) right;
        } else if (left instanceof Short number) {
            return (short) (number + (Short) right);
        } else if (left instanceof Byte number) {
            return (byte) (number + (Byte) right);
        } else if (left instanceof BigDecimal number) {
            return number.add((BigDecimal) right);
        } else if (left instanceof BigInteger number) {
            return number.add((BigInteger) right);
        }
        throw unfit(field, left, "summed");
    }

    private static IllegalArgumentException unfit(FieldAccess field, Object value, String verb) {
        return new IllegalArgumentException(
                "The field " + field + " holds a " + value.getClass().getName() + ", which cannot be " + verb + ".");
    }
}
