package dev.mullion.engine.sort;

import dev.mullion.columns.key.SortOrder;
import java.io.Serializable;
import java.util.List;

/** Sort keys, by their positions in the rows. */
public record Ordering(int[] keys, List<SortOrder> orders) implements Serializable {
    public static Ordering ascending(int key) {
        return new Ordering(new int[] {key}, List.of(SortOrder.ASCENDING));
    }
}
