package dev.mullion.engine.window;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.window.Rank;
import java.io.Serializable;
import java.util.List;

/**
 * Picks the rows whose number in their partition is at most {@code last}. More rows never lower a number, so a row that
 * it leaves out of a part of the input is not among the leading rows of the whole.
 */
public record LeadingRows(Partitioning partitioning, Rank rank, long last) implements Serializable {
    /** The leading rows in the order they came, of at least one row. */
    public Batch of(Batch rows) {
        Partitions partitions = new Partitions(List.of(rows), partitioning);
        Frames frames = new Frames(partitions, partitioning.ordering(), limit -> {
            throw new IllegalStateException("a rank has no frame");
        });
        Vector ranks = rank.evaluate(frames.rows(Frame.WHOLE_PARTITION), new Batch(rows.size()));
        int[] numbers = ((IntVector) ranks.flatten()).values();
        boolean[] leads = new boolean[rows.size()];
        for (int i = 0; i < leads.length; i++) {
            leads[partitions.order()[i]] = numbers[i] <= last;
        }
        return rows.filter(new BooleanVector(leads.length, leads, null));
    }
}
