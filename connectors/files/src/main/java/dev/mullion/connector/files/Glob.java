package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/** Spark's path patterns: {@code * ? [a-c] [^a] {a,b}}, and a backslash before a character that is meant as it is. */
final class Glob {
    private static final Condition INVALID = new Condition("INVALID_PARAMETER_VALUE.PATTERN", "22023");
    private static final int MAX_ALTERNATIVES = 10_000;

    private Glob() {}

    static boolean isPattern(String text) {
        return text.chars().anyMatch(character -> "*?[{\\".indexOf(character) >= 0);
    }

    /** The patterns without braces that this one stands for. Braces may nest, and may hold slashes. */
    static List<String> alternatives(String pattern) {
        List<String> alternatives = new ArrayList<>();
        List<String> pending = new ArrayList<>(List.of(pattern));
        while (!pending.isEmpty()) {
            String next = pending.removeLast();
            List<String> choices = expandFirstBraces(next, pattern);
            if (choices.isEmpty()) {
                alternatives.add(next);
            }
            pending.addAll(choices);
            if (alternatives.size() + pending.size() > MAX_ALTERNATIVES) {
                throw Condition.LIMIT_EXCEEDED.error(
                        "The braces in %s make more than %d paths.", pattern, MAX_ALTERNATIVES);
            }
        }
        return alternatives;
    }

    /** Tests a file's name against one step of a pattern that has no braces. */
    static Predicate<Path> matcher(String step) {
        try {
            PathMatcher matcher =
                    FileSystems.getDefault().getPathMatcher("glob:" + step.replaceAll("(?<!\\\\)\\[\\^", "[!"));
            return path -> matcher.matches(path.getFileName());
        } catch (PatternSyntaxException e) {
            throw invalid(step, e.getDescription());
        }
    }

    private static List<String> expandFirstBraces(String text, String pattern) {
        List<String> choices = new ArrayList<>();
        int opening = 0;
        int choiceStart = 0;
        int depth = 0;
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (character == '\\') {
                at++;
            } else if (character == '{' && ++depth == 1) {
                opening = at;
                choiceStart = at + 1;
            } else if (depth == 1 && (character == ',' || character == '}')) {
                choices.add(text.substring(0, opening) + text.substring(choiceStart, at));
                choiceStart = at + 1;
                if (character == '}') {
                    String rest = text.substring(at + 1);
                    return choices.stream().map(choice -> choice + rest).toList();
                }
            } else if (depth > 1 && character == '}') {
                depth--;
            }
        }
        if (depth > 0) {
            throw invalid(pattern, "Missing '}'");
        }
        return choices;
    }

    private static MullionException invalid(String pattern, String cause) {
        return INVALID.error("Nothing has the name %s, and as a pattern it is not valid: %s.", pattern, cause);
    }
}
