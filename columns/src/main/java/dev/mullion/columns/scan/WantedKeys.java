package dev.mullion.columns.scan;

import dev.mullion.columns.key.KeySet;

/**
 * Says that only rows with one of the keys in a column are wanted. A reader may use it to skip data, and may also return
 * other rows.
 *
 * @param column the position in the reader's batches
 */
public record WantedKeys(int column, KeySet keys) {}
