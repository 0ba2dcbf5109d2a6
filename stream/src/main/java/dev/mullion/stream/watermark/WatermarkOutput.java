package dev.mullion.stream.watermark;

/** Where a generator puts its watermarks. */
public interface WatermarkOutput {
    /** One that is not above the last has no effect. */
    void emitWatermark(Watermark watermark);

    /** Stops holding other streams' watermarks back, until the next element or watermark. */
    void markIdle();

    void markActive();
}
