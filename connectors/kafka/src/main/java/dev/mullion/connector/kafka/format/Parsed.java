package dev.mullion.connector.kafka.format;

import dev.mullion.columns.vector.Batch;
import java.util.Map;

/**
 * What some keys or values hold. One can hold no row, or many.
 *
 * @param starts for each text the first of its rows, and then the number of rows
 * @param faults what is wrong with texts, by their positions. Their rows mean nothing.
 */
public record Parsed(Batch rows, int[] starts, Map<Integer, String> faults) {
    public int rowsOf(int text) {
        return starts[text + 1] - starts[text];
    }

    /** Whether each text is sound and is one row. */
    public boolean isRowForRow() {
        int text = 0;
        while (text < starts.length && starts[text] == text) {
            text++;
        }
        return text == starts.length && faults.isEmpty();
    }
}
