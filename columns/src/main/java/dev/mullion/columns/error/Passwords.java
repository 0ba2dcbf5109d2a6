package dev.mullion.columns.error;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides the passwords in a statement that an error quotes. It works on the text, which may not even parse. */
final class Passwords {
    /** A misspelt option is a likely reason for the error. */
    private static final String NAME = "(?i)(?:pas+wo?r?d|\\bpass|pwd|secret|jaas\\.config|keystore\\.key)";

    private static final String KEY = NAME + "['\"`]?(?:\\s*+[=:,]\\s*+|\\s++)";

    /** The first group of each is a password: an option's value, a parameter of a URL, or the login before its host. */
    private static final List<Pattern> ANYWHERE = List.of(
            Pattern.compile(KEY + "'((?:[^'\\\\]|\\\\.|'')*+)"),
            Pattern.compile(KEY + "\"((?:[^\"\\\\]|\\\\.|\"\")*+)"),
            Pattern.compile(NAME + "=([^&;'\"\\n]++)"),
            Pattern.compile("(?://[^\\s:/@'\"]*+:|:thin:[^\\s/@'\"]*+/)([^\\s'\"]+)@"));

    /** Before the options, such a word is the type of a column. */
    private static final Pattern WITHOUT_QUOTES = Pattern.compile(KEY + "([^\\s,)'\"]++)");

    private static final Pattern OPTIONS = Pattern.compile("(?i)\\b(OPTIONS|WITH)\\s*\\(");

    private Passwords() {}

    /** The text with a star for each character of a password, so that places in it stay. */
    static String masked(String statement) {
        char[] masked = statement.toCharArray();
        ANYWHERE.forEach(pattern -> mask(pattern.matcher(statement), masked));
        Matcher options = OPTIONS.matcher(statement);
        if (options.find()) {
            mask(WITHOUT_QUOTES.matcher(statement).region(options.end(), statement.length()), masked);
        }
        return new String(masked);
    }

    private static void mask(Matcher passwords, char[] text) {
        passwords.results().forEach(found -> Arrays.fill(text, found.start(1), found.end(1), '*'));
    }
}
