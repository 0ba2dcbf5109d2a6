package dev.mullion.columns.setting;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as Spark's settings spell them: a whole number of bytes, or of k, m, g or t, each 1,024 of the one before. */
public final class ByteSizes {
    private static final String UNITS = "kmgt";
    private static final int BITS_PER_UNIT = 10;

    private ByteSizes() {}

    public static OptionalLong parse(String text) {
        Matcher size = Pattern.compile("(\\d{1,18})\\s*([kmgt])?b?")
                .matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            return OptionalLong.empty();
        }
        long number = Long.parseLong(size.group(1));
        int shift = size.group(2) == null ? 0 : BITS_PER_UNIT * (UNITS.indexOf(size.group(2)) + 1);
        return number > Long.MAX_VALUE >> shift ? OptionalLong.empty() : OptionalLong.of(number << shift);
    }

    /** In the largest unit that needs no fraction. */
    public static String format(long bytes) {
        int unit = bytes == 0 ? 0 : Math.min(UNITS.length(), Long.numberOfTrailingZeros(bytes) / BITS_PER_UNIT);
        return (bytes >> (BITS_PER_UNIT * unit)) + (unit == 0 ? "" : UNITS.substring(unit - 1, unit));
    }
}
