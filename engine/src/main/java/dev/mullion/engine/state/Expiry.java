package dev.mullion.engine.state;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.clock.Clock;
import java.util.Arrays;

/** A deadline for each of some numbered things. Putting one off costs an array write, since it is queued only once. */
public final class Expiry {
    private final Deadlines queue = new Deadlines();
    private long[] deadlines = new long[0];
    private long reached = Long.MIN_VALUE;

    /** Gives a number its first deadline, or a later one. {@link Clock#NEVER} is none. */
    public void set(int number, long deadline) {
        if (deadline == Clock.NEVER) {
            return;
        }
        deadlines = Growth.ensure(deadlines, number + 1, Clock.NEVER);
        if (deadlines[number] == Clock.NEVER) {
            queue.add(number, Math.max(deadline, reached + 1));
        }
        deadlines[number] = deadline;
    }

    /** The deadlines of the numbers, for {@link #load}. */
    public LongVector write(int[] numbers) {
        long[] written = new long[numbers.length];
        Arrays.setAll(written, i -> numbers[i] < deadlines.length ? deadlines[numbers[i]] : Clock.NEVER);
        return new LongVector(written.length, written, null);
    }

    public void load(int[] numbers, Vector written) {
        long[] loaded = Sortable.words(written.flatten());
        for (int i = 0; i < numbers.length; i++) {
            set(numbers[i], loaded[i]);
        }
    }

    /** Forgets the numbers whose deadline is at or before {@code now}, and gives them. */
    public int[] takeDue(long now) {
        int[] due = queue.takeDue(now);
        reached = Math.max(reached, now);
        int count = 0;
        for (int number : due) {
            if (deadlines[number] > now) {
                queue.add(number, deadlines[number]);
            } else {
                deadlines[number] = Clock.NEVER;
                due[count++] = number;
            }
        }
        return Arrays.copyOf(due, count);
    }
}
