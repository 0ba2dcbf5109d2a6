package dev.mullion.function.general.format;

import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.function.decimal.Doubles;
import dev.mullion.function.decimal.WideDecimals;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;

/** The kernel that writes numbers of a type with commas between their thousands, or in a pattern of DecimalFormat. */
record GroupedNumber(DataType type) implements Kernel {
    private static final String GROUPED = "#,##0";

    /** The digits of a long, with their commas, a point and a sign. */
    private static final int LONGEST = 27;

    static List<FunctionDefinition> definitions() {
        return List.of(named("format_number")
                .arguments(2)
                .doc("Writes a number with commas between its thousands and so many places, or in a pattern of Java's "
                        + "DecimalFormat. A half goes to the even neighbour.")
                .example("format_number(1234567.125, 2)")
                .scalar(GroupedNumber::bind));
    }

    private static Expression bind(Invocation call) {
        if (!call.type(0).isNumeric() && call.type(0) != NULL) {
            throw call.mismatch(0, "a number");
        }
        Expression format = call.exactly(1, call.type(1) == STRING ? STRING : INT);
        return Call.of(call.name(), STRING, new GroupedNumber(call.type(0)), call.argument(0), format);
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        int size = arguments.size();
        FlatVector numbers = arguments.column(0).flatten();
        FlatVector formats = arguments.column(1).flatten();
        DecimalFormat format = new DecimalFormat(GROUPED, DecimalFormatSymbols.getInstance(Locale.US));
        Bytes applied = Bytes.of(GROUPED);
        BytesBuilder out = BatchLimit.text(size);
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            nulls[row] = numbers.isNull(row)
                    || formats.isNull(row)
                    || (formats instanceof IntVector places && places.values()[row] < 0);
            long units = !nulls[row] && formats instanceof IntVector places
                    ? roundedUnits(numbers, row, places.values()[row])
                    : Doubles.UNKNOWN;
            // The JDK decides the sign of a zero.
            if (units != Doubles.UNKNOWN && units != 0) {
                appendGrouped(units, ((IntVector) formats).values()[row], out);
            } else if (!nulls[row]) {
                if (formats instanceof IntVector places) {
                    out.reserve(places.values()[row]);
                    format.setMinimumFractionDigits(places.values()[row]);
                    format.setMaximumFractionDigits(places.values()[row]);
                } else if (formats instanceof BytesVector patterns
                        && !patterns.get(row).equals(applied)) {
                    applied = patterns.get(row);
                    applyPattern(applied.toString(), format);
                }
                out.append(format.format(Values.get(numbers, row, type)));
            }
            out.endRow();
        }
        return out.build(Nulls.ifAny(nulls, size));
    }

    @Override
    public boolean addsNulls() {
        return true;
    }

    /** The number in units of its last place, or {@link Doubles#UNKNOWN} where a long does not suffice to find that. */
    private long roundedUnits(FlatVector numbers, int row, int places) {
        if (numbers instanceof DoubleVector doubles) {
            return Doubles.roundedUnits(doubles.values()[row], places);
        }
        Int128 value = switch (numbers) {
            case IntVector ints -> Int128.of(ints.values()[row]);
            case LongVector longs -> Int128.of(longs.values()[row]);
            default -> ((Int128Vector) numbers).get(row);
        };
        int scale = type instanceof DecimalType decimal ? decimal.scale() : 0;
        Int128 units = WideDecimals.shift(value, places - scale, RoundingMode.HALF_EVEN);
        return units != null && units.fitsLong() && places <= DecimalType.MAX_LONG_PRECISION
                ? units.low()
                : Doubles.UNKNOWN;
    }

    private static void appendGrouped(long units, int places, BytesBuilder out) {
        byte[] text = new byte[LONGEST];
        int start = text.length;
        long rest = Math.abs(units);
        for (int place = -places; rest > 0 || place <= 0; place++, rest /= 10) {
            if (place > 0 ? place % 3 == 0 : place == 0 && places > 0) {
                text[--start] = (byte) (place == 0 ? '.' : ',');
            }
            text[--start] = (byte) ('0' + rest % 10);
        }
        if (units < 0) {
            text[--start] = '-';
        }
        out.append(text, start, text.length);
    }

    private static void applyPattern(String pattern, DecimalFormat format) {
        try {
            format.applyPattern(pattern.isEmpty() ? GROUPED : pattern);
        } catch (IllegalArgumentException e) {
            throw Condition.INVALID_FORMAT
                    .error("format_number cannot use the pattern %s.", TextErrors.shown(pattern))
                    .causedBy(e);
        }
    }
}
