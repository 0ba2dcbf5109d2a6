package dev.mullion.engine.window;

import dev.mullion.columns.vector.Growth;

/** The cells, one for each key, of the rows that have one span: they count in the same windows. */
final class Pane {
    /** The ends of the first and the last window. */
    record Span(long first, long last) implements Comparable<Span> {
        @Override
        public int compareTo(Span other) {
            return first == other.first ? Long.compare(last, other.last) : Long.compare(first, other.first);
        }
    }

    final int number;
    final Span span;
    private int[] cells = new int[4];
    private int size;

    Pane(int number, Span span) {
        this.number = number;
        this.span = span;
    }

    int size() {
        return size;
    }

    int cell(int index) {
        return cells[index];
    }

    void add(int cell) {
        cells = Growth.ensure(cells, size + 1);
        cells[size++] = cell;
    }
}
