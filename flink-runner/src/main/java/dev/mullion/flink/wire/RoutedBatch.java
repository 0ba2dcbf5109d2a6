package dev.mullion.flink.wire;

import dev.mullion.columns.vector.Batch;
import org.apache.flink.api.common.functions.Partitioner;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;

/**
 * A batch on its way to another task, with the steps of its watermark. It has no column of objects.
 *
 * @param input which of the receiver's inputs it belongs to
 * @param target the part or subtask that gets it
 * @param origin the part or subtask that it comes from
 */
public record RoutedBatch(int input, int target, long origin, Batch batch) {
    public static final TypeInformation<RoutedBatch> TYPE = new RoutedBatchType();

    /** Sends each batch to the subtask {@code target % parallelism} of the next operator. */
    public static DataStream<RoutedBatch> toTargets(DataStream<RoutedBatch> batches) {
        return batches.partitionCustom(new ByTarget(), new ByTarget());
    }

    private record ByTarget() implements KeySelector<RoutedBatch, Integer>, Partitioner<Integer> {
        @Override
        public Integer getKey(RoutedBatch routed) {
            return routed.target;
        }

        @Override
        public int partition(Integer target, int subtasks) {
            return target % subtasks;
        }
    }
}
