package dev.mullion.connector.files;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sink.SinkOperator;
import java.nio.file.Path;

/** Writes lines into parts, and decides when they become visible: as they roll in an endless job, or else at its end. */
final class PartWriter extends SinkOperator {
    private final PartFiles parts;
    private final Rolling rolling;
    private final boolean endless;
    private final Clock clock;
    private long partBytes;
    private long partStart;
    private long lastWrite;

    private PartWriter(PartFiles parts, Rolling rolling, boolean endless, Clock clock) {
        this.parts = parts;
        this.rolling = rolling;
        this.endless = endless;
        this.clock = clock;
    }

    static OperatorFactory factory(String folder, Rolling rolling, boolean endless) {
        return context -> new PartWriter(new PartFiles(Path.of(folder)), rolling, endless, context.clock());
    }

    @Override
    public void push(int input, Batch batch) {
        BytesVector lines = (BytesVector) batch.column(0).flatten();
        int[] offsets = lines.offsets();
        lastWrite = clock.millis();
        for (int from = 0, to = 1; from < batch.size(); from = to++) {
            while (to < batch.size() && partBytes + offsets[to] - offsets[from] < rolling.bytes()) {
                to++;
            }
            partStart = partBytes == 0 ? lastWrite : partStart;
            parts.write(lines.data(), offsets[from], offsets[to]);
            partBytes += offsets[to] - offsets[from];
            if (partBytes >= rolling.bytes()) {
                roll();
            }
        }
    }

    @Override
    public long nextTimer() {
        return endless && partBytes > 0
                ? Math.min(partStart + rolling.ageMillis(), lastWrite + rolling.quietMillis())
                : Clock.NEVER;
    }

    @Override
    public void onTime(long now) {
        roll();
    }

    @Override
    public void endOfInput(int input) {
        stop();
    }

    @Override
    public void stop() {
        roll();
        parts.publish();
    }

    @Override
    public void close() {
        parts.discardUnpublished();
    }

    private void roll() {
        parts.endPart();
        partBytes = 0;
        if (endless) {
            parts.publish();
        }
    }
}
