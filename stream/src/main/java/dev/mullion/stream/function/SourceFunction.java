package dev.mullion.stream.function;

import dev.mullion.stream.watermark.Watermark;

/** A program's own source. It runs once, on a thread of its own. */
public interface SourceFunction<T> extends Function {
    /** Emits the elements, and returns at their end or after {@link #cancel}. */
    void run(SourceContext<T> context) throws Exception;

    /** Is called from another thread if the job stops first. The source's thread is then interrupted too. */
    void cancel();

    /** Takes a source's output, from any thread. A call waits while the job is behind. */
    interface SourceContext<T> {
        void collect(T element);

        void collectWithTimestamp(T element, long timestamp);

        void emitWatermark(Watermark watermark);

        /** Stops holding other streams' watermarks back, until the next element or watermark. */
        void markAsTemporarilyIdle();

        /** A {@link CheckpointedFunction} holds this monitor while it collects an element and notes that it has. */
        Object getCheckpointLock();
    }
}
