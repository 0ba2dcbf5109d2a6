/** Reads CSV files into batches, and works out the layout and the types of a file that nobody described. */
@NullMarked
package dev.mullion.formats.csv;

import org.jspecify.annotations.NullMarked;
