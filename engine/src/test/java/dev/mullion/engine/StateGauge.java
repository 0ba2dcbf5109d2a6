package dev.mullion.engine;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Operator;
import java.util.concurrent.atomic.AtomicLong;

/** Finds the most rows that the snapshot of any operator instance of a stream has, from time to time. */
final class StateGauge {
    private static final int ROWS_PER_READING = 2000;

    private final AtomicLong peak = new AtomicLong();

    long peakRows() {
        return peak.get();
    }

    Node wrap(Node node) {
        return StandIn.inEachStep(
                node, (apply, context) -> new Gauged(apply.factory().create(context)));
    }

    private final class Gauged extends StandIn {
        private final Operator instance;
        private long unread;

        Gauged(Operator instance) {
            this.instance = instance;
        }

        @Override
        public void push(int input, Batch batch) {
            unread += batch.size();
            if (unread >= ROWS_PER_READING) {
                unread = 0;
                AtomicLong rows = new AtomicLong();
                instance.snapshot((group, state) -> rows.addAndGet(state.size()));
                peak.accumulateAndGet(rows.get(), Math::max);
            }
            instance.push(input, batch);
        }

        @Override
        public long watermark(long watermark) {
            return instance.watermark(watermark);
        }

        @Override
        public Batch poll() {
            return instance.poll();
        }
    }
}
