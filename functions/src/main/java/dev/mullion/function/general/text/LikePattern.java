package dev.mullion.function.general.text;

import static dev.mullion.formats.lines.TextErrors.shown;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.formats.text.Words;
import dev.mullion.function.kernel.Cancellation;

/** A pattern of LIKE, matched on bytes in time that is at worst the product of the two lengths. */
final class LikePattern {
    // Neither byte occurs in UTF-8.
    private static final byte ANY_CHARACTER = (byte) 0xFE;
    private static final byte ANY_TEXT = (byte) 0xFF;

    private final byte[] steps;

    LikePattern(String pattern, char escape) {
        BytesBuilder out = new BytesBuilder(1);
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            boolean isWildcard = character == '_' || character == '%';
            if (escaped && !isWildcard && character != escape) {
                throw Condition.INVALID_FORMAT
                        .sub("ESC_IN_THE_MIDDLE")
                        .error(
                                "In the pattern %s, only _, %% or another %s may follow %s.",
                                shown(pattern), escape, escape);
            }
            if (!escaped && character == escape) {
                escaped = true;
            } else if (!escaped && isWildcard) {
                out.append(character == '_' ? ANY_CHARACTER : ANY_TEXT);
            } else {
                out.append(Character.toString(character));
                escaped = false;
            }
        }
        if (escaped) {
            throw Condition.INVALID_FORMAT
                    .sub("ESC_AT_THE_END")
                    .error("The pattern %s ends with its escape character.", shown(pattern));
        }
        out.endRow();
        steps = out.get(0).toArray();
    }

    /** The first position from {@code from} on at which the steps after a % may match, judged by two bytes. */
    private int nextStart(Bytes text, int from, int step) {
        if (step + 1 >= steps.length || steps[step] < 0 || steps[step + 1] < 0) {
            return from;
        }
        long first = Words.repeat(steps[step]);
        long second = Words.repeat(steps[step + 1]);
        int position = from;
        for (; position + Long.BYTES < text.end(); position += Long.BYTES) {
            long marks = Words.marks(Words.get(text.array(), position), first)
                    & Words.marks(Words.get(text.array(), position + 1), second);
            if (marks != 0) {
                return position + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
            }
        }
        while (position < text.end() && text.array()[position] != steps[step]) {
            position++;
        }
        return position;
    }

    /** On a mismatch only the latest % needs to take more, since it can take whatever an earlier one could. */
    boolean matches(Bytes text) {
        int step = 0;
        int position = text.start();
        int retryStep = -1;
        int retryPosition = 0;
        while (position < text.end()) {
            if (step < steps.length && steps[step] == ANY_TEXT) {
                if (++step == steps.length) {
                    return true;
                }
                retryStep = step;
                retryPosition = position;
            } else if (step < steps.length && steps[step] == ANY_CHARACTER) {
                position = Utf8.next(text, position);
                step++;
            } else if (step < steps.length && steps[step] == text.array()[position]) {
                position++;
                step++;
            } else if (retryStep >= 0) {
                Cancellation.checkBeside(steps.length);
                retryPosition = nextStart(text, Utf8.next(text, retryPosition), retryStep);
                position = retryPosition;
                step = retryStep;
            } else {
                return false;
            }
        }
        while (step < steps.length && steps[step] == ANY_TEXT) {
            step++;
        }
        return step == steps.length;
    }
}
