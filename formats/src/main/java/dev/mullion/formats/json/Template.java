package dev.mullion.formats.json;

import dev.mullion.formats.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One record without its scalars. Most records differ from the one before only in those, so comparing the gaps between
 * them a word at a time replaces scanning keys and brackets.
 */
final class Template {
    private final int[] slots;

    /** The token after each gap but the last. */
    private final int[] scalars;

    private final Gap[] gaps;

    /**
     * @param words the text, in pairs of a word and the mask of its bytes
     * @param marks the starts and ends of keys and containers, in pairs of a slot and an offset into the gap
     */
    private record Gap(int length, long[] words, int[] marks) {
        static Gap of(byte[] text, int start, int end, List<Integer> slotsInside, int[] slots) {
            int length = end - start;
            byte[] padded = Arrays.copyOf(Arrays.copyOfRange(text, start, end), length + Long.BYTES);
            long[] words = new long[2 * Math.max(2, Math.ceilDiv(length, Long.BYTES))];
            for (int i = 0, at = 0; at < length; i += 2, at += Long.BYTES) {
                words[i] = Words.get(padded, at);
                words[i + 1] = -1L >>> (Byte.SIZE * Math.max(0, at + Long.BYTES - length));
            }
            int[] marks = new int[2 * slotsInside.size()];
            for (int i = 0; i < slotsInside.size(); i++) {
                marks[2 * i] = slotsInside.get(i);
                marks[2 * i + 1] = slots[slotsInside.get(i)] - start;
            }
            return new Gap(length, words, marks);
        }

        boolean isAt(byte[] text, int start) {
            // Most gaps have at most two words, and setting a loop up costs more than comparing those.
            long difference = ((Words.get(text, start) ^ words[0]) & words[1])
                    | ((Words.get(text, start + Long.BYTES) ^ words[2]) & words[3]);
            for (int i = 4; i < words.length; i += 2) {
                difference |= (Words.get(text, start + i * (Long.BYTES / 2)) ^ words[i]) & words[i + 1];
            }
            return difference == 0;
        }
    }

    /** The template of the plain record on the tape. */
    Template(Tape tape) {
        slots = tape.copySlots();
        Learner learner = new Learner(tape, slots);
        learner.walk(Tape.ROOT);
        learner.endGap(tape.end(Tape.ROOT));
        scalars = learner.scalars.stream().mapToInt(Integer::intValue).toArray();
        gaps = learner.gaps.toArray(Gap[]::new);
    }

    /** Scans a record as {@link PlainScanner#scan} does, if it fits. Two words past its end must be readable. */
    int scan(byte[] text, int start, int end, PlainScanner scanner, Tape tape) {
        tape.adopt(this, slots);
        int at = start;
        for (int i = 0; ; i++) {
            Gap gap = gaps[i];
            if (at == PlainScanner.GIVEN_UP || gap.length() > end - at || !gap.isAt(text, at)) {
                return PlainScanner.GIVEN_UP;
            }
            tape.place(gap.marks(), at);
            if (i == scalars.length) {
                return at + gap.length();
            }
            tape.rewindTo(scalars[i]);
            at = scanner.scalar(at + gap.length());
        }
    }

    private static final class Learner {
        private final Tape tape;
        private final int[] slots;
        private final List<Integer> scalars = new ArrayList<>();
        private final List<Gap> gaps = new ArrayList<>();
        private final List<Integer> marks = new ArrayList<>();
        private int gapStart;

        Learner(Tape tape, int[] slots) {
            this.tape = tape;
            this.slots = slots;
            gapStart = tape.start(Tape.ROOT);
        }

        void walk(int token) {
            int kind = tape.kind(token);
            if (kind != Tape.OBJECT && kind != Tape.ARRAY) {
                int quote = kind == Tape.STRING ? 1 : 0;
                endGap(tape.start(token) - quote);
                scalars.add(token);
                gapStart = tape.end(token) + quote;
                return;
            }
            marks.add(token + Tape.START);
            for (int part = Tape.first(token); part < tape.next(token); part = tape.next(part)) {
                if (kind == Tape.OBJECT) {
                    marks.addAll(List.of(part + Tape.START, part + Tape.END));
                    part = Tape.valueOf(part);
                }
                walk(part);
            }
            marks.add(token + Tape.END);
        }

        void endGap(int end) {
            gaps.add(Gap.of(tape.text(), gapStart, end, marks, slots));
            marks.clear();
        }
    }
}
