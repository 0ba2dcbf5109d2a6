package dev.mullion.session;

/** Control characters would break the layout of printed text, or drive the terminal. */
public final class ControlCharacters {
    private static final String CONTROLS = "\n\r\t\f\b\013\007";
    private static final String CONTROL_LETTERS = "nrtfbva";

    private ControlCharacters() {}

    public static String escaped(String text) {
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char each = text.charAt(at);
            if (CONTROLS.indexOf(each) >= 0) {
                plain.append('\\').append(CONTROL_LETTERS.charAt(CONTROLS.indexOf(each)));
            } else {
                plain.append(each == '\033' ? "\\e" : String.valueOf(each));
            }
        }
        return plain.toString();
    }
}
