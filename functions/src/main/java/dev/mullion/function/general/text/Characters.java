package dev.mullion.function.general.text;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.SqlType;

/** The codes and sizes of a string's characters. */
final class Characters {
    private Characters() {}

    @Scalar(
            name = "ascii",
            returns = SqlType.INT,
            doc = "Gives the Unicode code point of the first character, or 0 for an empty string.",
            example = "ascii('A')")
    static int ascii(Bytes text) {
        return text.length() == 0 ? 0 : Utf8.codePointAt(text, text.start());
    }

    @Scalar(
            name = "chr",
            aliases = "char",
            returns = SqlType.STRING,
            doc = "Gives the character whose code is a number modulo 256, or an empty string for a negative one.",
            example = "chr(65)")
    static void chr(@Sql(SqlType.BIGINT) long code, BytesBuilder out) {
        if (code >= 0) {
            Utf8.append((int) (code & 0xFF), out);
        }
    }

    @Scalar(
            name = "octet_length",
            returns = SqlType.INT,
            doc = "Counts the bytes of a string in UTF-8, or of a binary value.",
            example = "octet_length('día')")
    static int octetLength(Bytes text) {
        return text.length();
    }

    @Scalar(
            name = "bit_length",
            returns = SqlType.INT,
            doc = "Counts the bits of a string in UTF-8, or of a binary value.",
            example = "bit_length('día')")
    static int bitLength(Bytes text) {
        return Math.multiplyExact(text.length(), Byte.SIZE);
    }

    @Scalar(
            name = "luhn_check",
            returns = SqlType.BOOLEAN,
            doc = "Tells whether a string is all digits and ends in their Luhn check digit, as card numbers do.",
            example = "luhn_check('4111111111111111')")
    static boolean luhnCheck(Bytes text) {
        boolean doubled = Utf8.count(text, text.end()) % 2 == 0;
        int sum = 0;
        for (int position = text.start(); position < text.end(); position = Utf8.next(text, position)) {
            int digit = Character.digit(Utf8.codePointAt(text, position), 10);
            if (digit < 0) {
                return false;
            }
            sum = (sum + (doubled ? 2 * digit + digit / 5 : digit)) % 10;
            doubled = !doubled;
        }
        return text.length() > 0 && sum == 0;
    }
}
