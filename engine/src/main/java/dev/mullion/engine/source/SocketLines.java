package dev.mullion.engine.source;

import dev.mullion.columns.error.Condition;

/** Keeps a server that never ends its line from filling the heap. */
public final class SocketLines {
    private static final int MAX_CHARACTERS = 16 << 20;

    private SocketLines() {}

    public static void requireShort(CharSequence unfinished, String host, int port) {
        if (unfinished.length() > MAX_CHARACTERS) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "A line from the socket %s:%d has more than %d characters.", host, port, MAX_CHARACTERS);
        }
    }
}
