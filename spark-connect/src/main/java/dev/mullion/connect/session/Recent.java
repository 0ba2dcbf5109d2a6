package dev.mullion.connect.session;

import com.google.common.cache.CacheBuilder;

/** Starts a map that forgets its least recently used entry when it is full. Any thread may use it. */
final class Recent {
    private Recent() {}

    static CacheBuilder<Object, Object> atMost(int entries) {
        // With several segments, one of them could forget an entry before the whole is full.
        return CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(entries);
    }
}
