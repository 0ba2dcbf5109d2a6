package dev.mullion.engine.state;

import dev.mullion.columns.vector.Growth;
import java.util.Arrays;

/**
 * Numbers that each wait for the watermark to reach a deadline. This is a radix heap: an entry is filed under the
 * highest bit in which its deadline differs from the watermark, so a rise frees whole lists and sorts out only one.
 */
public final class Deadlines {
    private final Entries[] byBit = new Entries[Long.SIZE];
    private long watermark = Long.MIN_VALUE;

    public Deadlines() {
        Arrays.setAll(byBit, bit -> new Entries());
    }

    /** The deadline is after every watermark so far. */
    public void add(int number, long deadline) {
        byBit[differingBit(deadline)].add(number, deadline);
    }

    /** Removes the numbers whose deadline is at or before {@code reached}, and gives them in no particular order. */
    public int[] takeDue(long reached) {
        if (reached <= watermark) {
            return new int[0];
        }
        int top = differingBit(reached);
        watermark = reached;
        int most = 0;
        for (int bit = 0; bit <= top; bit++) {
            most += byBit[bit].size;
        }
        int[] due = new int[most];
        int count = 0;
        for (int bit = 0; bit <= top; bit++) { // Entries move to lower bits only, which are done by then.
            Entries entries = byBit[bit];
            for (int i = 0; i < entries.size; i++) {
                if (entries.deadlines[i] <= reached) {
                    due[count++] = entries.numbers[i];
                } else {
                    add(entries.numbers[i], entries.deadlines[i]);
                }
            }
            entries.size = 0;
        }
        return Arrays.copyOf(due, count);
    }

    private int differingBit(long time) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(time ^ watermark);
    }

    private static final class Entries {
        private int[] numbers = new int[0];
        private long[] deadlines = new long[0];
        private int size;

        void add(int number, long deadline) {
            if (size == numbers.length) {
                numbers = Growth.ensure(numbers, size + 8);
                deadlines = Growth.ensure(deadlines, numbers.length);
            }
            numbers[size] = number;
            deadlines[size++] = deadline;
        }
    }
}
