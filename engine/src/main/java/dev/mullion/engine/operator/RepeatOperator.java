package dev.mullion.engine.operator;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row several times, followed by the number of the copy. A row's copies stay together, so they all meet the
 * watermark that the row met.
 */
public final class RepeatOperator extends StatelessOperator {
    private final int times;
    private final int rowsAtOnce;
    private final Output copies;

    private Batch batch = new Batch(0);
    private int done;

    private RepeatOperator(OperatorContext context, int times) {
        this.times = times;
        rowsAtOnce = Math.max(1, context.batchSize() / times);
        copies = new Output(context);
    }

    public static OperatorFactory factory(int times) {
        return context -> new RepeatOperator(context, times);
    }

    @Override
    public void push(int input, Batch rows) {
        batch = rows;
        done = 0;
    }

    @Override
    public @Nullable Batch poll() {
        Batch due = copies.poll();
        if (due != null || done == batch.size()) {
            return due;
        }
        int count = Math.min(rowsAtOnce, batch.size() - done);
        copies.set(repeat(batch.slice(done, count)));
        done += count;
        return copies.poll();
    }

    private Batch repeat(Batch rows) {
        int size = rows.size() * times;
        int[] origins = new int[size];
        int[] numbers = new int[size];
        for (int row = 0; row < rows.size(); row++) {
            for (int number = 0; number < times; number++) {
                origins[row * times + number] = row;
                numbers[row * times + number] = number;
            }
        }
        Batch repeated = rows.keep(origins, 0, size);
        return repeated.append(new IntVector(size, numbers, null)).withSteps(repeated.steps());
    }
}
