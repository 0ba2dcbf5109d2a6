package dev.mullion.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rows that an ORDER BY leaves tied may come in any order, and a LIMIT may keep any of them. */
final class Ties {
    private static final Pattern LIMIT = Pattern.compile("(?i)\\s+LIMIT\\s+\\d+\\s*$");

    private Ties() {}

    /** The query sorted by its own keys and then by all its columns, so that it has only one right answer. */
    static String broken(String query, int columns) {
        Matcher limit = LIMIT.matcher(query);
        int end = limit.find() ? limit.start() : query.length();
        String positions =
                IntStream.rangeClosed(1, columns).mapToObj(String::valueOf).collect(joining(", "));
        return query.substring(0, end) + (isSorted(query) ? "\n, " : "\nORDER BY ") + positions + query.substring(end);
    }

    /** Whether the last ORDER BY stands outside all brackets. */
    private static boolean isSorted(String query) {
        int start = query.toUpperCase(Locale.ROOT).lastIndexOf("ORDER BY");
        return start >= 0 && count(query.substring(start), '(') == count(query.substring(start), ')');
    }

    private static long count(String text, char sought) {
        return text.chars().filter(each -> each == sought).count();
    }
}
