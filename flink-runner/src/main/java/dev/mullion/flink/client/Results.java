package dev.mullion.flink.client;

import dev.mullion.columns.vector.Batch;
import dev.mullion.flink.resident.ResultSink;
import dev.mullion.flink.wire.ResultChunks;
import dev.mullion.flink.wire.RoutedBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.SerializedListAccumulator;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestGateway;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.collect.AbstractCollectResultBuffer;
import org.apache.flink.streaming.api.operators.collect.CheckpointedCollectResultBuffer;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationRequest;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationResponse;
import org.apache.flink.streaming.api.operators.collect.CollectSinkFunction;
import org.apache.flink.streaming.api.operators.collect.UncheckpointedCollectResultBuffer;
import org.apache.flink.streaming.api.transformations.LegacySinkTransformation;

/**
 * Brings a job's batches to the client through Flink's collecting sink, which holds a few megabytes and then makes the job
 * wait. With checkpoints, a batch arrives once a checkpoint covers it. A bounded job that is retried sends its rows again
 * from the start, and those that the client has are skipped.
 */
final class Results {
    private static final String NAME = "results";

    private final AbstractCollectResultBuffer<byte[]> buffer;
    private final ResultChunks reader = new ResultChunks();
    private final boolean isBounded;
    private long delivered;

    /**
     * Adds the sink to the job.
     *
     * @param delivered the leading rows that the client has from an earlier job
     */
    Results(DataStream<byte[]> chunks, boolean isBounded, long delivered) {
        this.isBounded = isBounded;
        this.delivered = delivered;
        Transformation<byte[]> sink =
                new LegacySinkTransformation<>(chunks.getTransformation(), "Client", new ResultSink(NAME), 1);
        sink.setUid(NAME);
        chunks.getExecutionEnvironment().addOperator(sink);
        buffer = chunks.getExecutionEnvironment().getCheckpointConfig().isCheckpointingEnabled() && !isBounded
                ? new CheckpointedCollectResultBuffer<>(BytePrimitiveArraySerializer.INSTANCE)
                : new UncheckpointedCollectResultBuffer<>(BytePrimitiveArraySerializer.INSTANCE, isBounded);
    }

    /** Asks the running job for batches, and returns whether there were any. */
    boolean fetch(JobClient job, Consumer<Batch> sink) throws InterruptedException, IOException {
        long offset = buffer.getOffset();
        CollectCoordinationResponse response;
        try {
            response = (CollectCoordinationResponse) ((CoordinationRequestGateway) job)
                    .sendCoordinationRequest(NAME, new CollectCoordinationRequest(buffer.getVersion(), offset))
                    .get();
        } catch (ExecutionException startingOrEnded) {
            return false; // The job's status says which.
        }
        buffer.dealWithResponse(response, offset);
        deliver(sink);
        return buffer.getOffset() != offset;
    }

    /** Takes the last batches, which the sink has left in the job's result. */
    void finish(JobExecutionResult result, Consumer<Batch> sink) throws IOException, ClassNotFoundException {
        ArrayList<byte[]> stored = result.getAccumulatorResult(NAME);
        if (stored == null) {
            throw new IOException("the job has ended without its last rows");
        }
        Tuple2<Long, CollectCoordinationResponse> last = CollectSinkFunction.deserializeAccumulatorResult(
                SerializedListAccumulator.deserializeList(stored, BytePrimitiveArraySerializer.INSTANCE)
                        .getFirst());
        buffer.dealWithResponse(last.f1, last.f0);
        buffer.complete();
        deliver(sink);
    }

    private void deliver(Consumer<Batch> sink) {
        for (byte[] chunk = buffer.next(); chunk != null; chunk = buffer.next()) {
            RoutedBatch complete = reader.read(chunk);
            if (complete == null) {
                continue;
            }
            Batch batch = complete.batch();
            if (!isBounded) {
                sink.accept(batch);
            } else if (complete.origin() + batch.size() > delivered) {
                int known = (int) (delivered - complete.origin());
                delivered = complete.origin() + batch.size();
                sink.accept(batch.slice(known, batch.size() - known));
            }
        }
    }
}
