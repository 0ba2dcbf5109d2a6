package dev.mullion.stream.watermark;

import java.io.Serializable;

/** The promise that no element at or before this time is still to come. */
public record Watermark(long getTimestamp) implements Serializable {
    public static final Watermark MAX_WATERMARK = new Watermark(Long.MAX_VALUE);
}
