package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.stream.runtime.object.ObjectBytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The stored form of an operator's state: for each part, its key's hash, its bytes and the watermark. */
final class StateRows implements ElementOperator.StateSink {
    private static final int ROWS = 4096;
    private static final int HASH = 0;
    private static final int PART = 1;
    private static final int WATERMARK = 2;

    private final StateWriter state;
    private final long watermark;
    private @Nullable ObjectBytes codec;
    private long[] hashes = new long[ROWS];
    private BytesBuilder parts = new BytesBuilder(0);

    StateRows(StateWriter state, long watermark) {
        this.state = state;
        this.watermark = watermark;
    }

    static long watermark(Batch rows) {
        return ((LongVector) rows.column(WATERMARK).flatten()).values()[0];
    }

    static void read(Batch rows, ElementOperator.StateSink sink) {
        ObjectBytes codec = new ObjectBytes();
        long[] hashes = ((LongVector) rows.column(HASH).flatten()).values();
        BytesVector parts = (BytesVector) rows.column(PART).flatten();
        for (int row = 0; row < rows.size(); row++) {
            sink.write(hashes[row], codec.read(parts.get(row)));
        }
    }

    @Override
    public void write(long hash, Object part) {
        if (codec == null) {
            codec = new ObjectBytes();
        }
        hashes[parts.size()] = hash;
        parts.append(codec.write(part));
        parts.endRow();
        if (parts.size() == ROWS) {
            flush();
        }
    }

    void flush() {
        int size = parts.size();
        if (size > 0) {
            long[] watermarks = new long[size];
            Arrays.fill(watermarks, watermark);
            state.writeByKey(
                    new Batch(
                            size,
                            new LongVector(size, hashes, null),
                            parts.build(null),
                            new LongVector(size, watermarks, null)),
                    HASH);
            hashes = new long[ROWS];
            parts = new BytesBuilder(0);
        }
    }
}
