package dev.mullion.flink.wire;

import dev.mullion.columns.vector.Batch;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * A batch on its way to another task, with the steps of its watermark. It has no column of objects.
 *
 * @param input which of the receiver's inputs it belongs to
 * @param target the part or subtask that gets it
 * @param origin the part or subtask that it comes from
 */
public record RoutedBatch(int input, int target, long origin, Batch batch) {
    public static final TypeInformation<RoutedBatch> TYPE = new RoutedBatchType();
}
