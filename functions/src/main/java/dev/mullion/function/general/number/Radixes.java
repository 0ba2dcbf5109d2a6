package dev.mullion.function.general.number;

import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.formats.lines.TextErrors.shown;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.NullUnless;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Integers as text in other bases than ten. */
final class Radixes {
    private Radixes() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> definitions = new ArrayList<>(RadixesLoops.definitions());
        definitions.add(named("conv")
                .arguments(3)
                .doc(
                        "Rewrites an unsigned 64-bit integer from one base to another, both from 2 to 36. "
                                + "A negative second base makes it signed. Reading stops at the first character that is no digit.")
                .example("conv('ff', 16, 2)")
                .scalar(call -> Call.of(
                        call.name(),
                        STRING,
                        new NullUnless(
                                RadixesLoops.isConvertible(),
                                RadixesLoops.convert(call.context().ansi())),
                        call.argument(0, STRING),
                        call.argument(1, INT),
                        call.argument(2, INT))));
        return definitions;
    }

    @Scalar(
            name = "bin",
            returns = SqlType.STRING,
            doc = "Writes a BIGINT in base 2. A negative one has all 64 bits.",
            example = "bin(13)")
    static void binary(@Sql(SqlType.BIGINT) long value, BytesBuilder out) {
        for (int bit = Long.SIZE - 1 - Long.numberOfLeadingZeros(value | 1); bit >= 0; bit--) {
            out.append((byte) ('0' + ((value >>> bit) & 1)));
        }
    }

    @Loop
    static boolean isConvertible(Bytes text, int from, int to) {
        return isBase(from) && isBase(Math.abs(to)) && skipSpaces(text) < text.end();
    }

    @Loop
    static void convert(Bytes text, int from, int to, @Fixed boolean checked, BytesBuilder out) {
        int start = skipSpaces(text);
        boolean negative = text.array()[start] == '-';
        long value = readUnsigned(text, negative ? start + 1 : start, from, checked);
        if (to > 0 && negative) {
            value = value < 0 ? -1 : -value;
        } else if (to < 0 && (negative || value < 0)) {
            out.append((byte) '-');
            value = Math.abs(value);
        }
        out.append(Long.toUnsignedString(value, Math.abs(to)).toUpperCase(Locale.ROOT));
    }

    /** Unless it is checked, a number that needs more than 64 bits is the largest. */
    private static long readUnsigned(Bytes text, int start, int base, boolean checked) {
        long value = 0;
        for (int position = start; position < text.end(); position++) {
            int digit = Character.digit(text.array()[position], base);
            if (digit < 0) {
                break;
            }
            long shifted = value * base;
            if (Math.unsignedMultiplyHigh(value, base) != 0 || Long.compareUnsigned(shifted + digit, shifted) < 0) {
                if (checked) {
                    throw Condition.ARITHMETIC_OVERFLOW.error(
                            "The number %s for conv needs more than 64 bits.", shown(text));
                }
                return -1;
            }
            value = shifted + digit;
        }
        return value;
    }

    private static boolean isBase(int base) {
        return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
    }

    private static int skipSpaces(Bytes text) {
        int position = text.start();
        while (position < text.end() && text.array()[position] == ' ') {
            position++;
        }
        return position;
    }
}
