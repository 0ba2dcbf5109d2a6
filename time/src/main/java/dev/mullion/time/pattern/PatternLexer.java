package dev.mullion.time.pattern;

import dev.mullion.time.TimeCondition;
import dev.mullion.time.TimeException;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Splits a pattern into tokens, and refuses the patterns that Spark refuses. */
final class PatternLexer {
    private static final String WEEK_BASED = "YWwuec";
    private static final String ONLY_PRINTED = "EFqQ";
    private static final int DEEPEST_NESTING = 100;
    private static final int LONGEST_PATTERN = 10_000;

    private final String pattern;
    private final boolean forParsing;
    private int position;

    private PatternLexer(String pattern, boolean forParsing) {
        if (pattern.length() > LONGEST_PATTERN) {
            throw TimeCondition.PATTERN_MALFORMED.error("The datetime pattern " + TimeCondition.quote(pattern)
                    + " has more than " + LONGEST_PATTERN + " characters.");
        }
        this.pattern = pattern;
        this.forParsing = forParsing;
    }

    static List<Token> forParsing(String pattern) {
        return new PatternLexer(pattern, true).section(0);
    }

    static List<Token> forPrinting(String pattern) {
        return new PatternLexer(pattern, false).section(0);
    }

    private List<Token> section(int depth) {
        if (depth > DEEPEST_NESTING) {
            throw refuse(TimeCondition.PATTERN_MALFORMED, "brackets nest more than " + DEEPEST_NESTING + " deep");
        }
        List<Token> tokens = new ArrayList<>();
        while (position < pattern.length()) {
            int character = pattern.codePointAt(position);
            position += Character.charCount(character);
            switch (character) {
                case '\'' -> tokens.add(new Token.Literal(quoted()));
                case '[' -> tokens.add(new Token.Section(section(depth + 1)));
                case ']' -> {
                    if (depth == 0) {
                        throw refuse(TimeCondition.PATTERN_MALFORMED, "a ] has no [ before it");
                    }
                    return tokens;
                }
                case '{', '}', '#' ->
                    throw refuse(
                            TimeCondition.PATTERN_ILLEGAL_CHARACTER,
                            Character.toString(character) + " is reserved; put it in single quotes");
                default ->
                    tokens.add(
                            character < 0x80 && Character.isLetter(character)
                                    ? letters((char) character)
                                    : new Token.Literal(Character.toString(character)));
            }
        }
        return tokens;
    }

    private String quoted() {
        int start = position;
        while (true) {
            position = pattern.indexOf('\'', position) + 1;
            if (position == 0) {
                throw refuse(TimeCondition.PATTERN_MALFORMED, "a quote is not closed");
            }
            if (!pattern.startsWith("'", position)) {
                return position - 1 == start
                        ? "'"
                        : pattern.substring(start, position - 1).replace("''", "'");
            }
            position++;
        }
    }

    private Token letters(char letter) {
        int count = 1;
        while (position < pattern.length() && pattern.charAt(position) == letter) {
            position++;
            count++;
        }
        if (WEEK_BASED.indexOf(letter) >= 0) {
            throw refuse(
                    TimeCondition.PATTERN_WEEK_BASED,
                    "the week-based letter " + letter + " is not supported; use y for the year, or EXTRACT for weeks");
        }
        if (mostLetters(letter) == 0) {
            throw refuse(
                    TimeCondition.PATTERN_ILLEGAL_CHARACTER,
                    letter + " is not a pattern letter; put plain text in single quotes");
        }
        if (forParsing && ONLY_PRINTED.indexOf(letter) >= 0) {
            throw refuse(TimeCondition.PATTERN_ILLEGAL_CHARACTER, letter + " can be formatted but not parsed");
        }
        Token.Letters letters = new Token.Letters(letter, count);
        boolean skippedCount =
                (letter == 'V' && count == 1) || ((letter == 'O' || letter == 'v') && (count == 2 || count == 3));
        if (skippedCount || count > mostLetters(letter)) {
            throw refuse(TimeCondition.PATTERN_LENGTH, letter + " cannot stand " + count + " times in a row");
        }
        return letters;
    }

    private static int mostLetters(char letter) {
        return switch (letter) {
            case 'a', 'F' -> 1;
            case 'd', 'H', 'h', 'K', 'k', 'm', 's', 'V' -> 2;
            case 'D' -> 3;
            case 'G', 'M', 'L', 'E', 'Q', 'q', 'z', 'v', 'O' -> 4;
            case 'X', 'x', 'Z' -> 5;
            case 'y' -> 6;
            case 'S' -> 9;
            case 'g' -> 19;
            default -> 0;
        };
    }

    private TimeException refuse(TimeCondition condition, String reason) {
        return (spark2Accepts() ? TimeCondition.PATTERN_OF_SPARK_2 : condition)
                .error("The datetime pattern " + TimeCondition.quote(pattern) + " is invalid: " + reason + ".");
    }

    /** Spark reports a pattern under another condition if the formatter of its version 2 took it. */
    private boolean spark2Accepts() {
        try {
            var unused = new SimpleDateFormat(pattern, Locale.US);
            return true;
        } catch (IllegalArgumentException refused) {
            return false;
        }
    }
}
