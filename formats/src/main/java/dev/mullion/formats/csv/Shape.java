package dev.mullion.formats.csv;

import java.util.List;

/**
 * How the top of a file is laid out.
 *
 * @param start the offset of the table's first record, below any titles
 * @param headerRows the records above the data, of which the first names the columns
 * @param notices the guesses that the user should know of
 */
record Shape(Dialect dialect, long start, int headerRows, List<String> notices) {}
