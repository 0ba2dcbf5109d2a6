package dev.mullion.function.general.text;

import dev.mullion.columns.error.Condition;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.function.kernel.Cancellation;

/** Text that counts how often a matcher reads it, which is the only way to stop one that backtracks without end. */
final class WatchedText implements CharSequence {
    private static final int READS_BETWEEN_CHECKS = 1 << 16;
    private static final long FREE_READS = 100_000_000;

    /** Everyday patterns such as {@code .*x} read each character from each start, so that much is always allowed. */
    private static final long READS_PER_PAIR = 16;

    private final String text;
    private final String regex;
    private int untilCheck = READS_BETWEEN_CHECKS;
    private long reads;

    WatchedText(String text, String regex) {
        this.text = text;
        this.regex = regex;
    }

    @Override
    public char charAt(int index) {
        if (--untilCheck == 0) {
            check();
        }
        return text.charAt(index);
    }

    private void check() {
        Cancellation.check();
        untilCheck = READS_BETWEEN_CHECKS;
        reads += READS_BETWEEN_CHECKS;
        long allowedPerCharacter = READS_PER_PAIR * (text.length() + regex.length());
        if ((reads - FREE_READS) / Math.max(1, text.length()) > allowedPerCharacter) {
            throw Condition.LIMIT_EXCEEDED
                    .error(
                            "The regular expression %s backtracks too much in %s.",
                            TextErrors.shown(regex), TextErrors.shown(text))
                    .hint("Repetitions that can match the same text, as in (.*a)+, multiply the ways to try.");
        }
    }

    /** It counts as a read, for the sake of {@link Tripwires}. */
    @Override
    public int length() {
        if (--untilCheck == 0) {
            check();
        }
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
