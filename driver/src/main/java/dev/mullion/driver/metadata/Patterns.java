package dev.mullion.driver.metadata;

import java.util.BitSet;
import java.util.Locale;
import java.util.PrimitiveIterator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** JDBC's patterns for names, in which {@code %} is any text and {@code _} any character, unless a backslash comes first. */
final class Patterns {
    private static final int ANY_TEXT = -1;
    private static final int ANY_CHARACTER = -2;

    private Patterns() {}

    /** Null fits all names. Letter case does not matter, as in SQL. */
    static Predicate<String> of(@Nullable String pattern) {
        if (pattern == null) {
            return name -> true;
        }
        IntStream.Builder parts = IntStream.builder();
        for (PrimitiveIterator.OfInt letters = letters(pattern).iterator(); letters.hasNext(); ) {
            int letter = letters.nextInt();
            parts.add(
                    switch (letter) {
                        case '%' -> ANY_TEXT;
                        case '_' -> ANY_CHARACTER;
                        default -> letter == '\\' && letters.hasNext() ? letters.nextInt() : letter;
                    });
        }
        int[] all = parts.build().toArray();
        return name -> fits(all, letters(name).toArray());
    }

    private static IntStream letters(String text) {
        return text.toLowerCase(Locale.ROOT).codePoints();
    }

    /** Keeps the lengths of the name's starts that the parts so far can match. */
    private static boolean fits(int[] parts, int[] name) {
        BitSet matched = new BitSet();
        matched.set(0);
        for (int part : parts) {
            BitSet next = new BitSet();
            matched.stream().forEach(length -> {
                if (part == ANY_TEXT) {
                    next.set(length, name.length + 1);
                } else if (length < name.length && (part == ANY_CHARACTER || part == name[length])) {
                    next.set(length + 1);
                }
            });
            matched = next;
        }
        return matched.get(name.length);
    }
}
