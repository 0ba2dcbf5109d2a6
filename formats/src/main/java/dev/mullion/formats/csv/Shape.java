package dev.mullion.formats.csv;

/**
 * How the files of a table are laid out.
 *
 * @param titles the number of records above the table
 * @param header whether the first record of the table names its columns
 */
record Shape(Dialect dialect, int titles, boolean header) {}
