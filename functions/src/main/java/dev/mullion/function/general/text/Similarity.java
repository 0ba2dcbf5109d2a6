package dev.mullion.function.general.text;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Cancellation;
import java.util.Arrays;

/** Measures of how alike two strings are spelled or sound. */
final class Similarity {
    /** The digit of each letter from A to Z. Vowels have 0, and H and W, which do not part equal digits, a space. */
    private static final String SOUNDS = "0123012 02245501262301 202";

    private static final int SOUNDEX_LENGTH = 4;

    /** Enough for two strings of 100,000 bytes. */
    private static final long MAX_PAIRS = 10_000_000_000L;

    private Similarity() {}

    @Scalar(
            name = "levenshtein",
            returns = SqlType.INT,
            doc = "Counts the characters to add, drop or change to turn one string into another. "
                    + "It gives -1 if they are more than a third argument.",
            example = "levenshtein('kitten', 'sitting')")
    static int distance(Bytes a, Bytes b) {
        return distanceUpTo(a, b, Integer.MAX_VALUE);
    }

    @Scalar(name = "levenshtein", returns = SqlType.INT)
    static int distanceUpTo(Bytes a, Bytes b, @Sql(SqlType.INT) int limit) {
        checkWork(a, b, limit);
        int[] across = Utf8.codePoints(a);
        int[] down = Utf8.codePoints(b);
        int band = Math.min(limit, Math.max(across.length, down.length));
        if (Math.abs(across.length - down.length) > band) {
            return -1;
        }
        // One row of the table of distances between prefixes. Cells further than the band from the diagonal exceed it.
        int[] costs = new int[across.length + 1];
        Arrays.setAll(costs, column -> column);
        for (int row = 1; row <= down.length; row++) {
            int first = Math.max(1, row - band);
            int last = Math.min(across.length, row + band);
            Cancellation.checkBeside(last - first);
            int diagonal = costs[first - 1];
            costs[first - 1] = row;
            for (int column = first; column <= last; column++) {
                int changed = across[column - 1] == down[row - 1] ? diagonal : diagonal + 1;
                diagonal = costs[column];
                costs[column] = Math.min(changed, Math.min(diagonal, costs[column - 1]) + 1);
            }
        }
        return costs[across.length] <= band ? costs[across.length] : -1;
    }

    private static void checkWork(Bytes a, Bytes b, int limit) {
        BatchLimit.check((long) Integer.BYTES * a.length() + (long) Integer.BYTES * b.length(), 1);
        if (Math.min(a.length(), 2L * limit + 1) * b.length() > MAX_PAIRS) {
            throw Condition.LIMIT_EXCEEDED
                    .error("levenshtein would compare more than %,d pairs of characters for one row.", MAX_PAIRS)
                    .hint("A third argument, the greatest distance of interest, saves most of them.");
        }
    }

    @Scalar(
            name = "soundex",
            returns = SqlType.STRING,
            doc = "Gives a code that names which sound alike in English share. "
                    + "A string that does not start with a letter from A to Z stays as it is.",
            example = "soundex('Rupert')")
    static void soundex(Bytes text, BytesBuilder out) {
        int initial = text.length() == 0 ? -1 : letter(text.array()[text.start()]);
        if (initial < 0) {
            out.append(text);
            return;
        }
        int end = out.position() + SOUNDEX_LENGTH;
        out.append((byte) ('A' + initial));
        char previous = SOUNDS.charAt(initial);
        for (int position = text.start() + 1; position < text.end() && out.position() < end; position++) {
            int letter = letter(text.array()[position]);
            char sound = letter < 0 ? '0' : SOUNDS.charAt(letter);
            if (sound != ' ') {
                if (sound != '0' && sound != previous) {
                    out.append((byte) sound);
                }
                previous = sound;
            }
        }
        while (out.position() < end) {
            out.append((byte) '0');
        }
    }

    /** The place in the alphabet, from 0, or -1. */
    private static int letter(byte character) {
        int place = (character | ('a' - 'A')) - 'a';
        return place >= 0 && place < SOUNDS.length() ? place : -1;
    }
}
