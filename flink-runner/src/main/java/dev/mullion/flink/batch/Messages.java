package dev.mullion.flink.batch;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.engine.batch.Share;
import dev.mullion.flink.wire.RoutedBatch;
import java.io.IOException;
import org.apache.flink.util.InstantiationUtil;

/**
 * What the subtasks of a bounded job send each other, all as routed batches. The input is the sending stage, the target a
 * part of the receiving one, and the origin orders the rows within that part.
 */
final class Messages {
    /** In the place of an origin: the batch has a row for each part of the receiver, and perhaps a column that marks {@link Share.Repeats}. */
    static final long PART_COUNT = -1;

    private Messages() {}

    /** Takes the place of a part's further rows. A LIMIT may never get that far, and then it is no error. */
    static RoutedBatch failure(int stage, int part, MullionException failure) {
        try {
            byte[] bytes = InstantiationUtil.serializeObject(failure);
            Batch batch = new Batch(1, new BytesVector(1, bytes, new int[] {0, bytes.length}, null));
            return new RoutedBatch(stage, 0, PART_COUNT - 1 - part, batch);
        } catch (IOException unserializableCause) {
            return failure(
                    stage,
                    part,
                    failure.condition().error("%s", failure.reason()).at(failure.position()));
        }
    }

    static boolean isFailure(RoutedBatch routed) {
        return routed.origin() < PART_COUNT;
    }

    static long failedPart(RoutedBatch routed) {
        return PART_COUNT - 1 - routed.origin();
    }

    static MullionException failureOf(RoutedBatch routed) {
        try {
            byte[] bytes = ((BytesVector) routed.batch().column(0)).get(0).toArray();
            return InstantiationUtil.deserializeObject(bytes, Messages.class.getClassLoader());
        } catch (IOException | ClassNotFoundException unreadable) {
            throw new IllegalStateException("a failure cannot be read", unreadable);
        }
    }
}
