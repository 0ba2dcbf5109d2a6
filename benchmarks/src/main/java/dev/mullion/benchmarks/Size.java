package dev.mullion.benchmarks;

/** The sizes at which each interface is timed. */
enum Size {
    SMALL("1k", 1_000),
    MEDIUM("1m", 1_000_000),
    LARGE("10m", 10_000_000);

    final int rows;
    private final String label;

    Size(String label, int rows) {
        this.label = label;
        this.rows = rows;
    }

    /** The name of a feature's query at this size. */
    String of(String feature) {
        return feature + "_" + label;
    }

    @Override
    public String toString() {
        return label;
    }
}
