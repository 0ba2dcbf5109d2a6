package dev.mullion.engine.spill;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.Reservation;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Splits the rows by key until each bucket fits in memory or has a single key, and runs the step on one bucket at a time.
 * The results are merged by the position of each key's first row, which is the order that they have in memory.
 */
final class SplitByKey extends SpillingOperator {
    private final KeyedStep step;
    private final Positions positions = new Positions(0);
    private final BatchStore inputStore;
    private final Scatter input;
    private final SortedRuns results;

    SplitByKey(OperatorContext context, KeyedStep step) {
        super(context);
        this.step = step;
        inputStore = context.memory().newStore();
        input = Resplit.byHash(context, inputStore, step.keys(), 0);
        results = Positions.newRuns(context, store);
    }

    @Override
    public void push(int number, Batch batch) {
        input.add(positions.appendTo(batch));
    }

    @Override
    public void endOfInput(int number) {
        input.flush();
        processEach(input, 1);
        inputStore.close();
        give(results.merge().map(Positions::removeFrom));
    }

    @Override
    public void close() {
        inputStore.close();
        super.close();
    }

    private void processEach(Scatter buckets, int depth) {
        for (int number = 0; number < buckets.count(); number++) {
            if (buckets.bucket(number).rows() > 0) {
                process(buckets.bucket(number), depth);
            }
        }
    }

    private void process(Scatter.Bucket rows, int depth) {
        try (Reservation memory = context.memory().reserve()) {
            if (memory.insist(rows.footprint())) {
                runInMemory(rows);
                return;
            }
        }
        Batch first = Objects.requireNonNull(rows.read().next()).slice(0, 1);
        GroupTable firstKey = new GroupTable(step.keyTypes());
        firstKey.add(first.select(step.keys()));
        Scatter.Partitioner firstOrOther = batch -> Arrays.stream(firstKey.find(batch.select(step.keys())))
                .map(found -> found < 0 ? 1 : 0)
                .toArray();
        if (allInFirstBucket(rows, firstOrOther)) {
            runOneKey(rows, Positions.of(first)[0]);
            return;
        }
        try (BatchStore deeper = context.memory().newStore()) {
            // Keys that one split has not told apart may have the same hash, as NULL and 0 do.
            Scatter parts = rows.hasAllRows()
                    ? new Scatter(context.memory(), deeper, 2, firstOrOther)
                    : Resplit.byHash(context, deeper, step.keys(), depth);
            processEach(Resplit.fill(parts, rows), depth + 1);
        }
    }

    private boolean allInFirstBucket(Scatter.Bucket rows, Scatter.Partitioner partitioner) {
        BatchReader reader = rows.read();
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
            context.checkWanted();
            if (Arrays.stream(partitioner.assign(batch)).anyMatch(bucket -> bucket > 0)) {
                return false;
            }
        }
        return true;
    }

    private void runInMemory(Scatter.Bucket rows) {
        GroupTable keys = new GroupTable(step.keyTypes());
        long[] firstPositions = new long[Math.toIntExact(rows.rows())];
        BatchReader noting = rows.drain().map(batch -> {
            int next = keys.size();
            int[] numbers = keys.add(batch.select(step.keys()));
            long[] own = Positions.of(batch);
            for (int row = 0; row < batch.size(); row++) {
                if (numbers[row] == next) {
                    firstPositions[next++] = own[row];
                }
            }
            return batch;
        });
        run(step.keysFirst(), noting, result -> {
            int[] numbers = keys.find(result.selectRange(0, step.keys().length));
            return Positions.append(
                    result.selectRange(step.extraColumns(), result.width()),
                    Rows.pick(firstPositions, numbers, 0, result.size()));
        });
    }

    private void runOneKey(Scatter.Bucket rows, long firstPosition) {
        run(
                step.forOneKey(),
                rows.drain(),
                result -> result.append(Values.constant(ScalarType.BIGINT, firstPosition, result.size())));
    }

    private void run(OperatorFactory factory, BatchReader rows, UnaryOperator<Batch> number) {
        BatchList run = results.newRun();
        try (Operator operator = factory.create(context)) {
            rows.forEach(batch -> {
                context.checkWanted();
                operator.push(0, Positions.removeFrom(batch));
            });
            operator.endOfInput(0);
            drain(operator, result -> run.add(number.apply(result)));
        }
    }
}
