package dev.mullion.columns.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Rows, as one vector for each column. A batch may have rows and no columns, as for {@code count(*)}.
 *
 * @param steps in a stream, the rises of the watermark among the rows. Only {@link #slice}, {@link #keep} and
 *     {@link #withSteps} give a batch that has any.
 */
public record Batch(int size, Vector[] columns, Steps steps) {
    public Batch(int size, Vector... columns) {
        this(size, columns, Steps.NONE);
    }

    /** No rows, and one rise of the watermark. */
    public static Batch ofWatermark(long watermark) {
        return new Batch(0).withSteps(new Steps(1, new int[] {0}, new long[] {watermark}));
    }

    public Batch withSteps(Steps others) {
        return others == steps ? this : new Batch(size, columns, others);
    }

    /** As {@link #take}, for rows that never fall, so that the steps keep their places among them. */
    public Batch keep(int[] rows, int from, int count) {
        return take(rows, from, count).withSteps(steps.follow(rows, from, count));
    }

    /** The rows of all the parts, of which there is at least one. */
    public static Batch concat(List<Batch> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        Vector[] columns = new Vector[parts.getFirst().width()];
        for (int i = 0; i < columns.length; i++) {
            List<Vector> column = new ArrayList<>(parts.size());
            for (Batch part : parts) {
                column.add(part.columns[i]);
            }
            columns[i] = Vectors.concat(column);
        }
        long rows = 0;
        for (Batch part : parts) {
            rows += part.size;
        }
        Offsets.checkLength(rows);
        return new Batch((int) rows, columns);
    }

    public int width() {
        return columns.length;
    }

    public Vector column(int index) {
        return columns[index];
    }

    /** The values of a column of longs, in an array that may be longer. That of a NULL means nothing. */
    public long[] longs(int position) {
        return ((LongVector) column(position).flatten()).values();
    }

    /** The columns at the given positions. */
    public Batch select(int... positions) {
        Vector[] selected = new Vector[positions.length];
        for (int i = 0; i < positions.length; i++) {
            selected[i] = columns[positions[i]];
        }
        return new Batch(size, selected);
    }

    /** The columns from {@code from} up to {@code to}. */
    public Batch selectRange(int from, int to) {
        return new Batch(size, Arrays.copyOfRange(columns, from, to));
    }

    /** These columns and then more. */
    public Batch append(Vector... more) {
        Vector[] all = Arrays.copyOf(columns, columns.length + more.length);
        System.arraycopy(more, 0, all, columns.length, more.length);
        return new Batch(size, all);
    }

    public Batch take(int[] rows, int from, int count) {
        Vector[] taken = new Vector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            taken[i] = columns[i].take(rows, from, count);
        }
        return new Batch(count, taken);
    }

    public Batch take(int[] rows, int count) {
        return take(rows, 0, count);
    }

    public Batch slice(int from, int count) {
        return from == 0 && count == size
                ? this
                : take(Rows.range(from, count), count).withSteps(steps.slice(from, count));
    }

    /** The rows for which {@code condition} is true. */
    public Batch filter(Vector condition) {
        int[] rows = new int[size];
        int count = Rows.whereTrue(condition, rows);
        return count == size ? this : take(rows, count);
    }
}
