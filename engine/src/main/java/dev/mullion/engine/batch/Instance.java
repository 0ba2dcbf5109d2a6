package dev.mullion.engine.batch;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorFactory;
import java.util.List;

/** Feeds one operator instance from its inputs, and passes its output on. */
record Instance(OperatorFactory factory, BatchContext context, List<Part> inputs, Meter meter) implements Part {
    @Override
    public void run(Sink sink) {
        context.asker = sink;
        try (Operator operator = meter.timed(() -> factory.create(context))) {
            drive(operator, sink);
        } finally {
            context.asker = null; // The context outlives the run, and must not keep the later operators alive.
        }
    }

    private void drive(Operator operator, Sink sink) {
        Driver driver = new Driver(operator, sink, meter);
        boolean[] ended = new boolean[inputs.size()];
        int input = operator.wantedInput();
        while (input != Operator.NONE && !ended[input] && driver.wanted) {
            int current = input;
            inputs.get(current).run(sink.behind(batch -> driver.push(current, batch)));
            ended[current] = true;
            if (driver.wanted) {
                meter.time(() -> operator.endOfInput(current));
                driver.drain();
            }
            input = operator.wantedInput();
        }
    }

    private static final class Driver {
        private final Operator operator;
        private final Sink sink;
        private final Meter meter;
        private boolean wanted = true;

        Driver(Operator operator, Sink sink, Meter meter) {
            this.meter = meter;
            this.operator = operator;
            this.sink = sink;
        }

        boolean push(int input, Batch batch) {
            long start = System.nanoTime();
            operator.push(input, batch);
            meter.busySince(start);
            drain();
            return wanted && operator.wantedInput() != Operator.NONE;
        }

        void drain() {
            while (wanted) {
                sink.checkWanted();
                long start = System.nanoTime();
                Batch batch = operator.poll();
                meter.busySince(start);
                if (batch == null) {
                    return;
                }
                wanted = sink.accept(batch);
            }
        }
    }
}
