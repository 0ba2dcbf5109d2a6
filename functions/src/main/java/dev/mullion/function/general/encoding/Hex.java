package dev.mullion.function.general.encoding;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.expression.Call;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.NullUnless;
import java.util.HexFormat;
import java.util.List;

/** Bytes and integers as hexadecimal digits. */
public final class Hex {
    private static final String UPPER_CASE = "0123456789ABCDEF";
    private static final String LOWER_CASE = "0123456789abcdef";

    private Hex() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("hex")
                        .doc("Writes a BIGINT, or the bytes of a string or a binary value, as hexadecimal digits.")
                        .example("hex(255)")
                        .scalar(call -> call.type(0).isNumeric()
                                ? Call.of(call.name(), STRING, HexLoops.ofLong(), call.argument(0, BIGINT))
                                : Call.of(call.name(), STRING, HexLoops.encode(), call.argument(0, STRING))),
                named("unhex")
                        .doc("Gives the bytes that hexadecimal digits stand for, or NULL for other text.")
                        .example("unhex('6162')")
                        .scalar(call -> Call.of(
                                call.name(),
                                BINARY,
                                new NullUnless(HexLoops.isValid(), HexLoops.decode()),
                                call.argument(0, STRING))));
    }

    /** Writes bytes as digests are shown. */
    public static void encodeInLowerCase(Bytes bytes, BytesBuilder out) {
        write(bytes, LOWER_CASE, out);
    }

    @Loop
    static void encode(Bytes bytes, BytesBuilder out) {
        write(bytes, UPPER_CASE, out);
    }

    @Loop
    static void ofLong(long value, BytesBuilder out) {
        for (int shift = (Long.SIZE - 1 - Long.numberOfLeadingZeros(value | 1)) / 4 * 4; shift >= 0; shift -= 4) {
            out.append((byte) UPPER_CASE.charAt((int) (value >>> shift) & 0xF));
        }
    }

    @Loop
    static boolean isValid(Bytes text) {
        for (int position = text.start(); position < text.end(); position++) {
            if (!HexFormat.isHexDigit(text.array()[position])) {
                return false;
            }
        }
        return true;
    }

    /** Reads {@link #isValid} text. An odd number of digits is read as if a zero stood before them. */
    @Loop
    static void decode(Bytes text, BytesBuilder out) {
        for (int low = text.start() + 1 - text.length() % 2; low < text.end(); low += 2) {
            int high = low == text.start() ? 0 : HexFormat.fromHexDigit(text.array()[low - 1]);
            out.append((byte) (high << 4 | HexFormat.fromHexDigit(text.array()[low])));
        }
    }

    private static void write(Bytes bytes, String digits, BytesBuilder out) {
        byte[] target = out.reserve(2L * bytes.length());
        int end = out.position();
        for (int position = bytes.start(); position < bytes.end(); position++) {
            target[end++] = (byte) digits.charAt((bytes.array()[position] >> 4) & 0xF);
            target[end++] = (byte) digits.charAt(bytes.array()[position] & 0xF);
        }
        out.advanceTo(end);
    }
}
