package dev.mullion.function.aggregate;

/** Finds values by their rank within one range of rows after another. NaN ranks last. */
sealed interface OrderStatistics permits Quickselect, SlidingRanks, WeightedValues {
    /** Turns to the rows {@code [from, to)}, and returns how many values they stand for. */
    long focus(int from, int to);

    /** The value that has {@code rank} values of the range before it. */
    double at(long rank);
}
