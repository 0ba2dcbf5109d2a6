package dev.mullion.function.general.text;

import static dev.mullion.formats.lines.TextErrors.shown;

import dev.mullion.columns.error.Condition;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A regular expression in Java's syntax, with named errors for all that can go wrong with it.
 *
 * @param safeLength the longest text in which it cannot backtrack for long. Watching longer ones has a small cost.
 */
record Regex(String source, Pattern pattern, int safeLength) {
    private static final int LONG_PATTERN = 10_000;
    private static final double SAFE_STEPS = 1e8;

    /** A repeated group, a reference to a group, or the flag under which spaces can hide either. */
    private static final Pattern UNBOUNDED = Pattern.compile("\\)[*+{]|\\\\[1-9k]|\\(\\?[a-zA-Z]{0,9}x");

    static Regex of(String text) {
        try {
            // Java prepares the search for a leading literal in quadratic time, which an empty group prevents.
            Pattern pattern = Pattern.compile(text.length() > LONG_PATTERN ? "(?:)" + text : text);
            String wired = Tripwires.addTo(pattern.pattern());
            return wired == null
                    ? new Regex(text, pattern, safeLength(text))
                    : new Regex(text, Pattern.compile(wired), -1);
        } catch (PatternSyntaxException e) {
            throw Condition.INVALID_PARAMETER_VALUE
                    .sub("PATTERN")
                    .error("%s is not a regular expression: %s.", shown(text), e.getDescription());
        }
    }

    /** With the start, r repetitions can cut a text of n characters in about n^(r+1) / (r+1)! ways. */
    private static int safeLength(String text) {
        double steps = SAFE_STEPS / Math.max(text.length(), 1);
        int cuts = 1;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character == '*' || character == '+' || character == '{') {
                steps *= ++cuts;
            } else if (character == '?' || character == '|') {
                steps /= 2;
            }
        }
        return Double.isInfinite(steps) || UNBOUNDED.matcher(text).find()
                ? -1
                : (int) Math.pow(steps, 1.0 / cuts) - cuts;
    }

    /** The matcher is for the whole text, and takes no region. */
    Matcher matcher(String text) {
        return text.length() <= safeLength
                ? pattern.matcher(text)
                : pattern.matcher(new WatchedText(text, source)).useTransparentBounds(true);
    }

    /** Java's matcher recurses for each repetition of some groups, so a long string can be too much for it. */
    boolean find(Matcher matcher) {
        try {
            return matcher.find();
        } catch (StackOverflowError e) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The regular expression %s repeats a group too often in one string.", this)
                    .hint("A class such as [ab]* has no such limit, unlike (a|b)*.");
        } catch (IndexOutOfBoundsException e) { // \b{g} can read beyond the text.
            throw Condition.INVALID_PARAMETER_VALUE
                    .sub("PATTERN")
                    .error("Java's matcher fails on the regular expression %s.", this)
                    .causedBy(e);
        }
    }

    /** A group of the current match, which is empty if it took no part. */
    String group(Matcher matcher, int group) {
        if (group < 0 || group > matcher.groupCount()) {
            throw Condition.INVALID_PARAMETER_VALUE
                    .sub("REGEX_GROUP_INDEX")
                    .error("The regular expression %s has no group %d.", this, group)
                    .hint("Group 0 is the whole match.");
        }
        return Objects.requireNonNullElse(matcher.group(group), "");
    }

    /** As an error shows it. */
    @Override
    public String toString() {
        return shown(source);
    }
}
