package dev.mullion.columns.scan;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Says that only rows whose field is not null and lies in {@code [min, max]} are wanted. A reader may use it to skip
 * data, and may also return other rows.
 *
 * @param field the field's position in the table's schema
 * @param min a value of the field's type, boxed as {@link dev.mullion.columns.vector.Values} does, or null for no bound
 */
public record ValueRange(
        int field, @Nullable Object min, @Nullable Object max) implements Serializable {}
