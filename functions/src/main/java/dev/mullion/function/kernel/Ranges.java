package dev.mullion.function.kernel;

/**
 * The ranges {@code [starts[i], ends[i])} of a sequence. Neither array ever falls, and a range that does not end after
 * its start is empty.
 *
 * @param growing whether two ranges that overlap always have the same start
 */
public record Ranges(int size, int[] starts, int[] ends, boolean growing) {}
