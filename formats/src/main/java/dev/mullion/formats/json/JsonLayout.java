package dev.mullion.formats.json;

import dev.mullion.columns.error.MullionException;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.lines.Records;
import dev.mullion.formats.lines.Stretch;
import dev.mullion.formats.lines.TextFile;
import dev.mullion.formats.lines.TextWindow;

/** Finds out from its start whether a file is JSON Lines. */
final class JsonLayout {
    private JsonLayout() {}

    /**
     * Whether the file is an array, or starts with an object that spans lines. An unfinished first line is only a
     * malformed row if the next line is a whole object.
     */
    static boolean isMultiLine(TextFile file, FormatOptions options) {
        int first = firstCharacter(file);
        if (first != '{') {
            return first == '[';
        }
        Scanner scanner = new Scanner(Extension.allowedBy(options), false, true);
        try (Records lines = Stretch.whole(file, null).open()) {
            int unfinished = 0;
            while (unfinished < 2 && lines.next()) {
                if (isObject(lines, scanner)) {
                    return false;
                }
                unfinished += Scanner.isBlank(lines.text(), lines.start(), lines.end()) ? 0 : 1;
            }
            return unfinished == 2;
        }
    }

    private static boolean isObject(Records line, Scanner scanner) {
        try {
            return scanner.tryScan(line.text(), line.start(), line.end())
                    && scanner.tape().kind(Tape.ROOT) == Tape.OBJECT;
        } catch (MullionException error) {
            throw line.placed(error);
        }
    }

    private static int firstCharacter(TextFile file) {
        try (TextWindow window = TextWindow.atStart(file)) {
            while (!window.isAtEnd()) {
                if (window.position() == window.limit()) {
                    window.refill();
                } else if (PlainScanner.isSpace(window.text()[window.position()])) {
                    window.advanceTo(window.position() + 1);
                } else {
                    return window.text()[window.position()];
                }
            }
            return -1;
        }
    }
}
