package dev.mullion.time.pattern;

import java.util.ArrayList;
import java.util.List;

/** A part of a datetime pattern. */
sealed interface Token {
    /** A letter, {@code count} times in a row. */
    record Letters(char letter, int count) implements Token {
        String text() {
            return String.valueOf(letter).repeat(count);
        }
    }

    record Literal(String text) implements Token {}

    /** What stands in square brackets: always printed, but parsed only if it is there. */
    record Section(List<Token> tokens) implements Token {}

    /** The letters and literals, without the brackets around them. */
    static List<Token> flatten(List<Token> tokens) {
        List<Token> flat = new ArrayList<>();
        for (Token token : tokens) {
            if (token instanceof Section(List<Token> inner)) {
                flat.addAll(flatten(inner));
            } else {
                flat.add(token);
            }
        }
        return flat;
    }

    /** With an era in the pattern, {@code y} counts within the era. Otherwise it is the signed year. */
    static boolean hasEra(List<Token> tokens) {
        for (Token token : flatten(tokens)) {
            if (token instanceof Letters letters && letters.letter() == 'G') {
                return true;
            }
        }
        return false;
    }
}
