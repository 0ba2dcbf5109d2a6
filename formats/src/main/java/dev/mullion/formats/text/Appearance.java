package dev.mullion.formats.text;

import java.util.regex.Pattern;

/** What a person would take a value for, whether or not a parser can read it. */
public enum Appearance {
    BLANK("[\\s\\u00A0]*"),
    /** A word that stands for a missing value, or a spreadsheet's error. */
    MISSING("n/?a|n\\.a\\.?|nan|null|nil|none|unknown|\\\\N|[-–—?.]+|#[a-z/0!?]+"),
    BOOLEAN("true|false"),
    DATE("(\\d{1,2}([-/.])\\d{1,2}\\2(\\d{4}|\\d\\d)|\\d{4}[-/.年]\\d{1,2}[-/.月]\\d{1,2}日?"
            + "|\\d{1,2}(st|nd|rd|th|\\.)?[- ]\\p{L}{3,9}\\.?[- ](\\d{4}|\\d\\d)"
            + "|(\\p{L}{3,9},? ){1,2}\\d{1,2}(st|nd|rd|th)?,? \\d{4})([T, ]+\\d{1,2}:\\d\\d.{0,24})?"),
    NUMBER("[-+]?[.,]?\\d([\\d.,\\u00A0\\u202F]| \\d{3})*(e[-+]?\\d+)?"),
    /** A number with a currency, a unit, or another sign than a leading hyphen. */
    AMOUNT("[-−(]?(\\p{Sc}|(?-i:USD|EUR|GBP|CHF|CNY|RMB))?[\\s\\u00A0]?[-−]?\\p{Nd}[\\p{Nd}.,．'’\\u00A0\\u202F]*"
            + "([\\s\\u00A0]?[\\p{Sc}%‰元万]|[\\s\\u00A0][\\p{L}°][\\p{L}/²³]{0,3}|kg|km|cm|mm|ms|-)?\\)?"),
    TEXT("(?s).*");

    private static final int LONGEST_VALUE = 64;

    private final Pattern pattern;

    Appearance(String regex) {
        pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    public static Appearance of(String value) {
        String text = value.strip();
        if (text.length() <= LONGEST_VALUE) {
            for (Appearance appearance : values()) {
                if (appearance.pattern.matcher(text).matches()) {
                    return appearance;
                }
            }
        }
        return TEXT;
    }

    /** Whether it is a number, a date or a truth value, as a column's name seldom is. */
    public boolean isValue() {
        return this == BOOLEAN || this == DATE || this == NUMBER || this == AMOUNT;
    }
}
