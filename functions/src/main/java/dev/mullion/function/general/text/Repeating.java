package dev.mullion.function.general.text;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.SqlType;

/** Strings made of one part many times over. */
final class Repeating {
    private static final Bytes SPACE = Bytes.of(" ");

    private Repeating() {}

    @Scalar(
            name = "repeat",
            returns = SqlType.STRING,
            doc = "Puts a string end to end so many times.",
            example = "repeat('ab', 3)")
    static void repeat(Bytes text, @Sql(SqlType.INT) int times, BytesBuilder out) {
        if (times <= 0) {
            return;
        }
        byte[] target = out.reserve((long) text.length() * times);
        int start = out.position();
        int length = text.length() * times;
        out.append(text);
        for (int written = text.length(); written < length; written *= 2) {
            System.arraycopy(target, start, target, start + written, Math.min(written, length - written));
        }
        out.advanceTo(start + length);
    }

    @Scalar(name = "space", returns = SqlType.STRING, doc = "Gives so many spaces.", example = "'a' || space(3) || 'b'")
    static void space(@Sql(SqlType.INT) int count, BytesBuilder out) {
        repeat(SPACE, count, out);
    }
}
