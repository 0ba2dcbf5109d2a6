package dev.mullion.engine.source;

import java.util.Map;

/**
 * Where a source stands.
 *
 * @param mark the last that it gave, such as the next offset of each partition. The order of its entries is kept.
 * @param rows how many it has emitted since
 */
public record SourcePosition(Map<String, Long> mark, long rows) {
    public static final SourcePosition START = new SourcePosition(Map.of(), 0);
}
