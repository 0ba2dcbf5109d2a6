package dev.mullion.function.general.encoding;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.SqlType;
import java.util.Base64;

/** Base64 as MIME has it. */
final class Base64Text {
    private static final int GROUP = 4;

    private Base64Text() {}

    @Scalar(
            name = "base64",
            returns = SqlType.STRING,
            doc = "Writes bytes in Base64, in lines of 76 characters.",
            example = "base64('window')")
    static void encode(@Sql(SqlType.BINARY) Bytes bytes, BytesBuilder out) {
        byte[] text = Base64.getMimeEncoder().encode(bytes.toArray());
        out.append(text, 0, text.length);
    }

    @Scalar(
            name = "unbase64",
            returns = SqlType.BINARY,
            doc = "Gives the bytes that Base64 text stands for, and skips characters outside its alphabet.",
            example = "unbase64('d2luZG93')")
    static void decode(Bytes text, BytesBuilder out) {
        byte[] bytes;
        try {
            bytes = Base64.getMimeDecoder().decode(text.toArray());
        } catch (IllegalArgumentException e) {
            throw BinaryFormat.BASE64.refusal(text).causedBy(e);
        }
        out.append(bytes, 0, bytes.length);
    }

    /** Whether the text has only the alphabet and white space, and then either no padding or the right one. */
    static boolean isValid(Bytes text) {
        int end = text.end();
        while (end > text.start() && text.array()[end - 1] == '=') {
            end--;
        }
        int digits = 0;
        for (int position = text.start(); position < end; position++) {
            byte character = text.array()[position];
            if (character == '+' || character == '/' || (character > 0 && Character.isLetterOrDigit(character))) {
                digits++;
            } else if (character < 0 || !Character.isWhitespace(character)) {
                return false;
            }
        }
        return digits % GROUP != 1 && (end == text.end() || text.end() - end == Math.floorMod(-digits, GROUP));
    }
}
