package dev.mullion.function.general.text;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.BytesBuilder;

/** Refuses results that a small argument makes huge, before they can exhaust the heap. */
public final class TextLimit {
    private static final int HEAP_SHARE = 8;
    private static final long MAX_BYTES =
            Math.min(1L << 30, Runtime.getRuntime().maxMemory() / HEAP_SHARE);

    private TextLimit() {}

    /** As {@link BytesBuilder#reserve}, if the batch's text then stays within the limit. */
    public static byte[] reserve(BytesBuilder out, long length) {
        if (out.position() + length > MAX_BYTES) {
            throw Condition.LIMIT_EXCEEDED
                    .error(
                            "A result of %,d bytes would bring the text of one batch beyond %d MB.",
                            length, MAX_BYTES >> 20)
                    .hint("The limit is an eighth of the heap, and at most 1 GB. A lower " + Settings.BATCH_SIZE
                            + " leaves more to each row.");
        }
        return out.reserve(length);
    }
}
