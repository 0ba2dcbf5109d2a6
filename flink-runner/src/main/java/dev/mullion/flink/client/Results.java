package dev.mullion.flink.client;

import dev.mullion.columns.vector.Batch;
import dev.mullion.flink.wire.RoutedBatch;
import dev.mullion.flink.wire.RoutedBatchSerializer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.SerializedListAccumulator;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestGateway;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.collect.AbstractCollectResultBuffer;
import org.apache.flink.streaming.api.operators.collect.CheckpointedCollectResultBuffer;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationRequest;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationResponse;
import org.apache.flink.streaming.api.operators.collect.CollectSinkFunction;
import org.apache.flink.streaming.api.operators.collect.CollectSinkOperatorFactory;
import org.apache.flink.streaming.api.operators.collect.CollectStreamSink;
import org.apache.flink.streaming.api.operators.collect.UncheckpointedCollectResultBuffer;
import org.apache.flink.util.Collector;

/**
 * Brings a job's batches to the client through Flink's collecting sink, which holds a few megabytes and then makes the job
 * wait. With checkpoints, a batch arrives once a checkpoint covers it. A bounded job that is retried sends its rows again
 * from the start, and those that the client has are skipped.
 */
final class Results {
    private static final String NAME = "results";

    /** The sink refuses a record of more than 2 MB, so a batch is cut into chunks. */
    private static final int CHUNK_BYTES = 1 << 19;

    /** A chunk starts with its place in the batch's bytes, their length, and the rows of the attempt's earlier batches. */
    private static final int HEADER_BYTES = 2 * Integer.BYTES + Long.BYTES;

    private final AbstractCollectResultBuffer<byte[]> buffer;
    private final boolean isBounded;
    private byte[] incomplete = {};
    private long delivered;

    /** Adds the sink to the job. */
    Results(DataStream<RoutedBatch> batches, boolean isBounded) {
        this.isBounded = isBounded;
        DataStream<byte[]> chunks = batches.flatMap(new Chunks(), PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO)
                .name("Encode")
                .setParallelism(1);
        CollectStreamSink<byte[]> sink = new CollectStreamSink<>(
                chunks, new CollectSinkOperatorFactory<>(BytePrimitiveArraySerializer.INSTANCE, NAME));
        sink.name("Client").uid(NAME);
        batches.getExecutionEnvironment().addOperator(sink.getTransformation());
        buffer = batches.getExecutionEnvironment().getCheckpointConfig().isCheckpointingEnabled() && !isBounded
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

    private void deliver(Consumer<Batch> sink) throws IOException {
        for (byte[] chunk = buffer.next(); chunk != null; chunk = buffer.next()) {
            ByteBuffer in = ByteBuffer.wrap(chunk);
            int place = in.getInt();
            int length = in.getInt();
            long rowsBefore = in.getLong();
            incomplete = place == 0 ? new byte[length] : incomplete;
            in.get(incomplete, place, chunk.length - HEADER_BYTES);
            if (place + chunk.length - HEADER_BYTES == length) {
                Batch batch = RoutedBatchSerializer.INSTANCE
                        .deserialize(new DataInputViewStreamWrapper(new ByteArrayInputStream(incomplete)))
                        .batch();
                if (!isBounded) {
                    sink.accept(batch);
                } else if (rowsBefore + batch.size() > delivered) {
                    int known = (int) (delivered - rowsBefore);
                    delivered = rowsBefore + batch.size();
                    sink.accept(batch.slice(known, batch.size() - known));
                }
            }
        }
    }

    private static final class Chunks implements FlatMapFunction<RoutedBatch, byte[]> {
        private static final long serialVersionUID = 1;

        private long rows;

        @Override
        public void flatMap(RoutedBatch routed, Collector<byte[]> chunks) throws IOException {
            DataOutputSerializer out = new DataOutputSerializer(256);
            RoutedBatchSerializer.INSTANCE.serialize(routed, out);
            for (int place = 0; place < out.length(); place += CHUNK_BYTES) {
                int length = Math.min(CHUNK_BYTES, out.length() - place);
                chunks.collect(ByteBuffer.allocate(HEADER_BYTES + length)
                        .putInt(place)
                        .putInt(out.length())
                        .putLong(rows)
                        .put(out.getSharedBuffer(), place, length)
                        .array());
            }
            rows += routed.batch().size();
        }
    }
}
