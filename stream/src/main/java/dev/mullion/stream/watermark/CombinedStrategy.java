package dev.mullion.stream.watermark;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A strategy put together from its parts. */
record CombinedStrategy<T>(
        WatermarkGeneratorSupplier<T> generator,
        TimestampAssignerSupplier<T> assigner,
        @Nullable Duration idleTimeout) implements WatermarkStrategy<T> {
    @Override
    public WatermarkGenerator<T> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
        return generator.createWatermarkGenerator(context);
    }

    @Override
    public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
        return assigner.createTimestampAssigner(context);
    }
}
