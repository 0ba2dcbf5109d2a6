package dev.mullion.function.general.condition;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;

/** The kernels that compare two columns of one layout, in the order that {@link Sortable} describes. */
public final class Order {
    private Order() {}

    /** The kernel of one of {@code = <=> < <= > >=}. */
    public static Kernel kernel(String operator, Layout layout) {
        return switch (operator) {
            case "=" -> equal(layout);
            case "<=>" -> new NullSafe(equal(layout));
            case "<" -> less(layout);
            case "<=" -> atMost(layout);
            case ">" -> new Swapped(less(layout));
            case ">=" -> new Swapped(atMost(layout));
            default -> throw new IllegalArgumentException(operator);
        };
    }

    private static Kernel equal(Layout layout) {
        return switch (layout) {
            case BOOLEAN -> OrderLoops.equalBooleans();
            case INT -> OrderLoops.equalInts();
            case LONG -> OrderLoops.equalLongs();
            case DOUBLE -> OrderLoops.equalDoubles();
            case INT128 -> OrderLoops.equalWide();
            case BYTES -> OrderLoops.equalBytes();
            case STRUCT, ARRAY, OBJECT -> new AsBytes(OrderLoops.equalBytes());
        };
    }

    private static Kernel less(Layout layout) {
        return switch (layout) {
            case INT -> OrderLoops.lessInts();
            case LONG -> OrderLoops.lessLongs();
            case DOUBLE -> OrderLoops.lessDoubles();
            case INT128 -> OrderLoops.lessWide();
            case BOOLEAN, BYTES, STRUCT, ARRAY, OBJECT -> new AsBytes(OrderLoops.lessBytes());
        };
    }

    private static Kernel atMost(Layout layout) {
        return switch (layout) {
            case INT -> OrderLoops.atMostInts();
            case LONG -> OrderLoops.atMostLongs();
            case DOUBLE -> OrderLoops.atMostDoubles();
            case INT128 -> OrderLoops.atMostWide();
            case BOOLEAN, BYTES, STRUCT, ARRAY, OBJECT -> new AsBytes(OrderLoops.atMostBytes());
        };
    }

    @Loop
    static boolean equalBooleans(boolean a, boolean b) {
        return a == b;
    }

    @Loop
    static boolean equalInts(int a, int b) {
        return a == b;
    }

    @Loop
    static boolean lessInts(int a, int b) {
        return a < b;
    }

    @Loop
    static boolean atMostInts(int a, int b) {
        return a <= b;
    }

    @Loop
    static boolean equalLongs(long a, long b) {
        return a == b;
    }

    @Loop
    static boolean lessLongs(long a, long b) {
        return a < b;
    }

    @Loop
    static boolean atMostLongs(long a, long b) {
        return a <= b;
    }

    @Loop
    static boolean equalDoubles(double a, double b) {
        return (a == b) | (Double.isNaN(a) & Double.isNaN(b));
    }

    @Loop
    static boolean lessDoubles(double a, double b) {
        return !atMostDoubles(b, a);
    }

    @Loop
    static boolean atMostDoubles(double a, double b) {
        return (a <= b) | Double.isNaN(b);
    }

    @Loop
    static boolean equalWide(Int128 a, Int128 b) {
        return ((a.high() ^ b.high()) | (a.low() ^ b.low())) == 0;
    }

    @Loop
    static boolean lessWide(Int128 a, Int128 b) {
        return a.compareTo(b) < 0;
    }

    @Loop
    static boolean atMostWide(Int128 a, Int128 b) {
        return a.compareTo(b) <= 0;
    }

    @Loop
    static boolean equalBytes(Bytes a, Bytes b) {
        return a.equals(b);
    }

    @Loop
    static boolean lessBytes(Bytes a, Bytes b) {
        return a.compareTo(b) < 0;
    }

    @Loop
    static boolean atMostBytes(Bytes a, Bytes b) {
        return a.compareTo(b) <= 0;
    }

    private record Swapped(Kernel kernel) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return kernel.apply(arguments.select(1, 0), failures);
        }
    }

    private record AsBytes(Kernel kernel) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            Vector left = Sortable.bytes(arguments.column(0).flatten());
            Vector right = Sortable.bytes(arguments.column(1).flatten());
            return kernel.apply(new Batch(arguments.size(), left, right), failures);
        }
    }

    private record NullSafe(Kernel equal) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            BooleanVector plain = (BooleanVector) equal.apply(arguments, failures);
            if (plain.nulls() == null) {
                return plain;
            }
            FlatVector left = arguments.column(0).flatten();
            FlatVector right = arguments.column(1).flatten();
            boolean[] same = new boolean[arguments.size()];
            for (int row = 0; row < same.length; row++) {
                same[row] = plain.isNull(row) ? left.isNull(row) && right.isNull(row) : plain.values()[row];
            }
            return new BooleanVector(same.length, same, null);
        }
    }
}
