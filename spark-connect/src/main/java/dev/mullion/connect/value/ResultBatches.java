package dev.mullion.connect.value;

import com.google.protobuf.UnsafeByteOperations;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.python.arrow.ArrowStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse.ArrowBatch;
import org.apache.spark.connect.proto.ResultChunkingOptions;

/** Packs a result's rows into Arrow messages. The client pays for each message, so small batches are joined. */
public final class ResultBatches {
    private static final long WANTED_BYTES = 2L << 20;
    /** Half of what clients take in one message. */
    private static final int MOST_BYTES = 64 << 20;

    private static final int LEAST_CHUNK_BYTES = 1 << 10;

    private final StructType schema;
    private final int chunkBytes;
    private final Consumer<ArrowBatch> output;
    private final List<Batch> waiting = new ArrayList<>();
    private long waitingBytes;
    private long sentRows;

    public ResultBatches(StructType schema, int chunkBytes, Consumer<ArrowBatch> output) {
        this.schema = schema;
        this.chunkBytes = chunkBytes;
        this.output = output;
    }

    /** The size above which a batch goes in several messages, as one huge row must. Not every client can join those. */
    public static int chunkBytes(ExecutePlanRequest call) {
        return call.getRequestOptionsList().stream()
                .map(ExecutePlanRequest.RequestOption::getResultChunkingOptions)
                .filter(ResultChunkingOptions::getAllowArrowBatchChunking)
                .map(ResultChunkingOptions::getPreferredArrowChunkSize)
                .map(wish -> wish >= LEAST_CHUNK_BYTES && wish <= MOST_BYTES ? wish.intValue() : MOST_BYTES)
                .findFirst()
                .orElse(Integer.MAX_VALUE);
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
            send(Values.noRows(schema.types()));
        }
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
        byte[] bytes = ArrowStream.write(schema, batch);
        int chunks = Math.ceilDiv(bytes.length, chunkBytes);
        for (int chunk = 0; chunk < chunks; chunk++) {
            int from = chunk * chunkBytes;
            ArrowBatch.Builder message = ArrowBatch.newBuilder()
                    .setStartOffset(sentRows)
                    .setRowCount(batch.size())
                    .setData(UnsafeByteOperations.unsafeWrap(bytes, from, Math.min(chunkBytes, bytes.length - from)));
            if (chunks > 1) {
                message.setChunkIndex(chunk).setNumChunksInBatch(chunks);
            }
            output.accept(message.build());
        }
        sentRows += batch.size();
    }
}
