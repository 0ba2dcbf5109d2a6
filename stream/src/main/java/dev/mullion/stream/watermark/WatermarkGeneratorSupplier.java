package dev.mullion.stream.watermark;

import java.io.Serializable;

/** Makes the generator for one run of a job. */
@FunctionalInterface
public interface WatermarkGeneratorSupplier<T> extends Serializable {
    WatermarkGenerator<T> createWatermarkGenerator(Context context);

    /** It holds nothing, since Mullion has no metrics. */
    interface Context {}
}
