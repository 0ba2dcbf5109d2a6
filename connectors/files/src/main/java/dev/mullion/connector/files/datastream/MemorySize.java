package dev.mullion.connector.files.datastream;

import dev.mullion.columns.setting.ByteSizes;

/** A number of bytes. */
public record MemorySize(long getBytes) {
    public static MemorySize ofMebiBytes(long mebibytes) {
        return new MemorySize(Math.multiplyExact(mebibytes, 1 << 20));
    }

    /** Reads a size such as {@code 128mb}. */
    public static MemorySize parse(String text) {
        return new MemorySize(ByteSizes.parse(text)
                .orElseThrow(() -> new IllegalArgumentException("'" + text + "' is not a size, such as 128mb.")));
    }
}
