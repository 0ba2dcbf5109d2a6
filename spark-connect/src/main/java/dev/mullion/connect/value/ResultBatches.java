package dev.mullion.connect.value;

import com.google.protobuf.UnsafeByteOperations;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.python.arrow.ArrowStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.connect.proto.ExecutePlanResponse.ArrowBatch;

/** Packs a result's rows into Arrow messages. The client pays for each message, so small batches are joined. */
public final class ResultBatches {
    private static final long WANTED_BYTES = 2L << 20;
    /** Half of what clients take in one message. */
    private static final long MOST_BYTES = 64L << 20;

    private final StructType schema;
    private final Consumer<ArrowBatch> output;
    private final List<Batch> waiting = new ArrayList<>();
    private long waitingBytes;
    private long sentRows;

    public ResultBatches(StructType schema, Consumer<ArrowBatch> output) {
        this.schema = schema;
        this.output = output;
    }

    public void add(Batch batch) {
        waiting.add(batch);
        waitingBytes += BatchSizes.flat(batch) + batch.size();
        if (waitingBytes >= WANTED_BYTES) {
            flush();
        }
    }

    /** Sends the last rows. A result without any is one empty batch. */
    public void finish() {
        if (!waiting.isEmpty()) {
            flush();
        } else if (sentRows == 0) {
            send(noRows(schema));
        }
    }

    public static Batch noRows(StructType schema) {
        return new Batch(0, schema.types().stream().map(Values::empty).toArray(Vector[]::new));
    }

    private void flush() {
        send(Batch.concat(waiting));
        waiting.clear();
        waitingBytes = 0;
    }

    private void send(Batch batch) {
        if (batch.size() > 1 && BatchSizes.flat(batch) > MOST_BYTES) {
            int half = batch.size() / 2;
            send(batch.slice(0, half));
            send(batch.slice(half, batch.size() - half));
            return;
        }
        output.accept(ArrowBatch.newBuilder()
                .setStartOffset(sentRows)
                .setRowCount(batch.size())
                .setData(UnsafeByteOperations.unsafeWrap(ArrowStream.write(schema, batch)))
                .build());
        sentRows += batch.size();
    }
}
