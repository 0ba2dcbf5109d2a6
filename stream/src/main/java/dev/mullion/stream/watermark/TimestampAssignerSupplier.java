package dev.mullion.stream.watermark;

import java.io.Serializable;

/** Makes the assigner for one run of a job. */
@FunctionalInterface
public interface TimestampAssignerSupplier<T> extends Serializable {
    TimestampAssigner<T> createTimestampAssigner(Context context);

    /** It holds nothing, since Mullion has no metrics. */
    interface Context {}
}
