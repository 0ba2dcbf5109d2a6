package dev.mullion.connector.files.write;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sink.SinkOperator;
import java.nio.file.Path;

/** Writes rows into parts, and decides when they become visible: as they roll in an endless job, or else at its end. */
final class PartWriter extends SinkOperator {
    private final PartFiles parts;
    private final Rolling rolling;
    private final boolean endless;
    private final Clock clock;
    private final boolean takesLines;
    private long partStart;
    private long lastWrite;

    private PartWriter(Path folder, Encoding encoding, Rolling rolling, boolean endless, Clock clock) {
        this.rolling = rolling;
        this.endless = endless;
        this.clock = clock;
        parts = new PartFiles(folder, encoding);
        takesLines = encoding instanceof LineEncoding;
    }

    static OperatorFactory factory(String folder, Encoding encoding, Rolling rolling, boolean endless) {
        return context -> new PartWriter(Path.of(folder), encoding, rolling, endless, context.clock());
    }

    @Override
    public void push(int input, Batch batch) {
        lastWrite = clock.millis();
        for (int from = 0, to; from < batch.size(); from = to) {
            to = takesLines ? endOfPart((BytesVector) batch.column(0).flatten(), from) : batch.size();
            partStart = parts.partBytes() == 0 ? lastWrite : partStart;
            parts.write(batch.slice(from, to - from));
            if (parts.partBytes() >= rolling.bytes()) {
                roll();
            }
        }
    }

    /** The row after the line that fills the open part, or after the last. */
    private int endOfPart(BytesVector lines, int from) {
        long room = rolling.bytes() - parts.partBytes();
        int to = from + 1;
        while (to < lines.size() && lines.offsets()[to] - lines.offsets()[from] < room) {
            to++;
        }
        return to;
    }

    @Override
    public long nextTimer() {
        return endless && parts.partBytes() > 0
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
        if (endless) {
            parts.publish();
        }
    }
}
