package dev.mullion.formats.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.formats.SizeLimit;
import java.util.Arrays;

/** The parts of a file between the occurrences of a separator. An empty separator occurs nowhere. */
final class SeparatedRecords extends Records {
    private final byte[] separator;

    SeparatedRecords(TextFile file, String separator, SizeLimit limit) {
        super(file, 0, limit);
        this.separator = separator.getBytes(UTF_8);
    }

    @Override
    public boolean next() {
        for (; !window.isAtEnd(); extend()) {
            // The window adds a line feed to the file's own text.
            int limit = window.limit() - (window.hasEnded() ? 1 : 0);
            int end = find(text(), window.position(), limit);
            if (end >= 0) {
                take(end, end + separator.length);
                return true;
            }
            if (window.hasEnded()) {
                take(limit, window.limit());
                return start() < end();
            }
        }
        return false;
    }

    private int find(byte[] text, int start, int limit) {
        for (int at = start; separator.length > 0 && at <= limit - separator.length; at++) {
            if (text[at] == separator[0]
                    && Arrays.equals(text, at, at + separator.length, separator, 0, separator.length)) {
                return at;
            }
        }
        return -1;
    }
}
