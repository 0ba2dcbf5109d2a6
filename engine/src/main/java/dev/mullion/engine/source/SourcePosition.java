package dev.mullion.engine.source;

import dev.mullion.columns.vector.Batch;
import java.util.List;
import java.util.Map;

/**
 * Where a source stands.
 *
 * @param mark the last that it gave, such as the next offset of each partition. The order of its entries is kept.
 * @param rows how many it has emitted since
 * @param state what a {@link StatefulSource} gave last
 */
public record SourcePosition(Map<String, Long> mark, long rows, List<Batch> state) {
    public static final SourcePosition START = new SourcePosition(Map.of(), 0);

    public SourcePosition(Map<String, Long> mark, long rows) {
        this(mark, rows, List.of());
    }

    public SourcePosition after(int more) {
        return new SourcePosition(mark, rows + more, state);
    }

    public SourcePosition withState(List<Batch> newState) {
        return new SourcePosition(mark, rows, newState);
    }
}
