package dev.mullion.function.decimal;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;

/**
 * Lets a kernel that is written for 128-bit values serve integers and decimals of any size.
 *
 * @param result the layout to give. If it is LONG, a 128-bit result is known to fit.
 */
public record Widened(Kernel kernel, Layout result) implements Kernel {
    /** A call of {@code kernel}, which takes its integral and decimal arguments as {@link Int128}. */
    public static Call call(String name, DataType type, Kernel kernel, Expression... arguments) {
        return Call.of(name, type, new Widened(kernel, type.layout()), arguments);
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        Vector[] columns = new Vector[arguments.width()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = widen(arguments.column(i));
        }
        Vector values = kernel.apply(new Batch(arguments.size(), columns), failures);
        return result == Layout.LONG && values instanceof Int128Vector wide
                ? new LongVector(wide.size(), wide.lows(), wide.nulls())
                : values;
    }

    @Override
    public boolean addsNulls() {
        return kernel.addsNulls();
    }

    @Override
    public boolean passesNulls() {
        return kernel.passesNulls();
    }

    private static Vector widen(Vector column) {
        if (column.layout() != Layout.INT && column.layout() != Layout.LONG) {
            return column;
        }
        FlatVector flat = column.flatten();
        long[] lows = flat instanceof LongVector longs ? longs.values() : Sortable.words(flat);
        long[] highs = new long[flat.size()];
        for (int row = 0; row < highs.length; row++) {
            highs[row] = lows[row] >> 63;
        }
        return new Int128Vector(highs.length, highs, lows, flat.nulls());
    }
}
