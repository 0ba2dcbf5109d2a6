package dev.mullion.engine.window;

/** Says when tables that only grow hold so much of closed windows that their live part should move to new ones. */
final class Waste {
    private static final int SLACK = 4096;

    /** Some aggregates keep their rows, so this many rows count as one more dead entry. */
    private static final int ROWS_PER_ENTRY = 8;

    private Waste() {}

    /** The rule keeps the cost of moving at a constant for each entry and row that the tables took. */
    static boolean isWorthDropping(int entries, int dead, long rows) {
        return dead > 0 && dead + rows / ROWS_PER_ENTRY > 2L * (entries - dead) + SLACK;
    }
}
