package dev.mullion.formats.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.formats.text.NumberText;

/** Writes a value again as Spark's functions do: without spaces, and with fractions as Java prints doubles. */
final class CompactJson {
    private CompactJson() {}

    static void append(Tape tape, int token, BytesBuilder out) {
        switch (tape.kind(token)) {
            case Tape.OBJECT, Tape.ARRAY -> appendContainer(tape, token, out);
            case Tape.STRING -> appendString(tape.bytes(token), out);
            case Tape.FRACTION -> {
                double value = NumberText.parseDouble(tape.text(), tape.start(token), tape.end(token));
                out.append(Double.isFinite(value) ? Double.toString(value) : "\"" + value + "\"");
            }
            default -> {
                byte[] text = tape.text();
                int start = tape.start(token);
                boolean isMinusZero = text[start] == '-' && text[start + 1] == '0';
                out.append(text, isMinusZero ? start + 1 : start, tape.end(token));
            }
        }
    }

    /** Gives a string without its quotes and escapes. */
    static void appendUnquoted(Tape tape, int token, BytesBuilder out) {
        if (tape.kind(token) == Tape.STRING) {
            out.append(tape.text(), tape.start(token), tape.end(token));
        } else {
            append(tape, token, out);
        }
    }

    private static void appendContainer(Tape tape, int token, BytesBuilder out) {
        boolean isObject = tape.kind(token) == Tape.OBJECT;
        out.append((byte) (isObject ? '{' : '['));
        int count = 0;
        for (int part = Tape.first(token); part < tape.next(token); part = tape.next(part), count++) {
            if (count > 0) {
                out.append((byte) (isObject && count % 2 == 1 ? ':' : ','));
            }
            append(tape, part, out);
        }
        out.append((byte) (isObject ? '}' : ']'));
    }

    /** Spark escapes the characters of four bytes too. */
    private static void appendString(Bytes text, BytesBuilder out) {
        boolean isPlain = true;
        for (int at = text.start(); at < text.end(); at++) {
            int value = text.array()[at] & 0xFF;
            isPlain &= value >= ' ' && value < 0xF0 && value != '"' && value != '\\';
        }
        out.append((byte) '"');
        if (isPlain) {
            out.append(text);
        } else {
            StringBuilder escaped = new StringBuilder();
            for (char unit : JsonStringEncoder.getInstance().quoteAsString(text.toString())) {
                escaped.append(Character.isSurrogate(unit) ? "\\u%04X".formatted((int) unit) : unit);
            }
            out.append(escaped.toString());
        }
        out.append((byte) '"');
    }
}
