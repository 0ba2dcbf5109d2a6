package dev.mullion.function.general.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets a {@link WatchedText} see a matcher that loops without reading, as in {@code ((){9999}){9999}}. A wire is an empty
 * lookahead, which changes no match. Under transparent bounds the matcher asks the text for its length at each.
 */
final class Tripwires {
    private static final String WIRE = "(?=)";

    /** So many steps between two reads need no wires. */
    private static final double SAFE_STEPS = 1000;

    /** Each choice at most doubles the steps. */
    private static final int SAFE_CHOICES = 9;

    /** Comments and empty quotations can hide what a bracket means. */
    private static final Pattern OBSCURE = Pattern.compile("\\(\\?[a-zA-Z]{0,9}x|\\\\Q\\\\E");

    private static final String ESCAPE = "\\\\(?:Q.*?(?:\\\\E|\\z)|[pPxN]\\{[^}]*+}|c?.)";
    private static final String CLASS_START = "\\[\\^?+]?+";
    private static final Pattern IN_CLASS = Pattern.compile(ESCAPE + "|" + CLASS_START + "|.", Pattern.DOTALL);
    private static final Pattern REPETITION = Pattern.compile("(?:[?*+]|\\{(\\d++)[,\\d]*+})[?+]?+");

    /** A count with nothing before it repeats the empty text. */
    private static final Pattern ATOM = Pattern.compile(
            "\\(\\?[a-zA-Z-]*+\\)|(?<open>\\((?:\\?(?:<?[=!]|>|<\\w++>|[a-zA-Z-]*+:))?+)"
                    + "|(?<empty>[$^]|\\\\(?:b\\{g}|[bBAGZz]|[1-9]\\d*+|k<\\w++>)|(?=\\{))|"
                    + IN_CLASS.pattern(),
            Pattern.DOTALL);

    private final String regex;
    private final StringBuilder wired = new StringBuilder();
    private int at;

    /** An upper bound of the steps that the matcher can take without reading. */
    private double steps = 1;

    private Tripwires(String regex) {
        this.regex = regex;
    }

    /** A valid regular expression with wires, or null if it needs none or their places are uncertain. */
    static @Nullable String addTo(String regex) {
        boolean isSimple = regex.indexOf('{') < 0
                && regex.chars().filter(next -> "|?*+".indexOf(next) >= 0).count() <= SAFE_CHOICES;
        if (isSimple || OBSCURE.matcher(regex).find()) {
            return null;
        }
        Tripwires wires = new Tripwires(regex);
        wires.copyAlternatives();
        return wires.steps > SAFE_STEPS ? wires.wired.toString() : null;
    }

    /** Up to the end of the group. */
    private void copyAlternatives() {
        int alternatives = 1;
        while (at < regex.length() && regex.charAt(at) != ')') {
            alternatives += regex.charAt(at) == '|' ? 1 : 0;
            copyRepeatedAtom();
        }
        steps *= alternatives;
    }

    private void copyRepeatedAtom() {
        Matcher atom = take(ATOM);
        boolean isGroup = atom.group("open") != null;
        boolean isEmpty = atom.group("empty") != null;
        int start = wired.length();
        wired.append(atom.group());
        if (isGroup) {
            wired.append(WIRE);
            copyAlternatives();
            wired.append(regex.charAt(at++));
        } else if (atom.group().startsWith("[")) {
            copyRestOfClass();
        }
        Matcher repetition = REPETITION.matcher(regex).region(at, regex.length());
        // After a bar or flags, a count is an atom of its own.
        boolean isOperand =
                isGroup || !(atom.group().equals("|") || atom.group().startsWith("("));
        if (isOperand && repetition.lookingAt()) {
            if (isEmpty && !isAmbiguousReference(atom.group())) {
                wired.insert(start, "(?:" + WIRE).append(')');
            }
            if (isEmpty || isGroup) {
                steps *= repetition.group(1) == null ? 2 : 2 + Double.parseDouble(repetition.group(1));
            }
            wired.append(repetition.group());
            at = repetition.end();
        }
    }

    /** Further digits are plain text if there are not so many groups. */
    private static boolean isAmbiguousReference(String atom) {
        return atom.length() > 2 && Character.isDigit(atom.charAt(1));
    }

    private void copyRestOfClass() {
        for (int depth = 1; depth > 0; ) {
            String part = take(IN_CLASS).group();
            depth += part.startsWith("[") ? 1 : part.equals("]") ? -1 : 0;
            wired.append(part);
        }
    }

    private Matcher take(Pattern token) {
        Matcher found = token.matcher(regex).region(at, regex.length());
        if (!found.lookingAt()) {
            throw new IllegalStateException("a regular expression ends early");
        }
        at = found.end();
        return found;
    }
}
