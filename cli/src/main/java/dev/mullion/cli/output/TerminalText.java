package dev.mullion.cli.output;

import java.util.HexFormat;
import java.util.stream.Collectors;

/** Makes data safe to show: what would move the cursor, restyle a terminal or reorder a line becomes an escape. */
public final class TerminalText {
    private TerminalText() {}

    /** The text on one line. */
    public static String line(String text) {
        StringBuilder shown = null;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (isControl(next)) {
                if (shown == null) {
                    shown = new StringBuilder(text.substring(0, i));
                }
                shown.append(escape(next));
            } else if (shown != null) {
                shown.append(next);
            }
        }
        return shown == null ? text : shown.toString();
    }

    /** The text with its own line breaks. */
    public static String lines(String text) {
        return text.lines().map(TerminalText::line).collect(Collectors.joining("\n"));
    }

    private static boolean isControl(char next) {
        // The two ranges hold Unicode's line separators, and its marks that switch the direction of writing.
        return Character.isISOControl(next) || (next >= 0x2028 && next <= 0x202E) || (next >= 0x2066 && next <= 0x2069);
    }

    private static String escape(char control) {
        return switch (control) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u" + HexFormat.of().toHexDigits(control);
        };
    }
}
