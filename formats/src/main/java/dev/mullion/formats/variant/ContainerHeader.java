package dev.mullion.formats.variant;

import static dev.mullion.formats.variant.VariantBytes.number;
import static dev.mullion.formats.variant.VariantBytes.require;

/**
 * Where the ids of the keys, the offsets and the parts of an encoded object or array start.
 *
 * @param idWidth 0 for an array, which has no ids
 */
record ContainerHeader(int count, int ids, int idWidth, int offsets, int offsetWidth, int parts) {
    /** Refuses a header that does not fit before {@code end}. */
    static ContainerHeader read(byte[] data, int at, int end) {
        int details = (data[at] & 0xFF) >> 2;
        boolean isObject = (data[at] & 3) == VariantEncoder.OBJECT;
        int countWidth = (details & (isObject ? 16 : 4)) != 0 ? Integer.BYTES : 1;
        int idWidth = isObject ? (details >> 2 & 3) + 1 : 0;
        int offsetWidth = (details & 3) + 1;
        require(countWidth < end - at);
        long count = number(data, at + 1, countWidth);
        int ids = at + 1 + countWidth;
        long offsets = ids + count * idWidth;
        long parts = offsets + (count + 1) * offsetWidth;
        require(parts <= end);
        return new ContainerHeader((int) count, ids, idWidth, (int) offsets, offsetWidth, (int) parts);
    }

    long id(byte[] data, int index) {
        return number(data, ids + index * idWidth, idWidth);
    }

    /** A part's distance from {@link #parts}. At {@link #count}, the length of all parts. */
    long offset(byte[] data, int index) {
        return number(data, offsets + index * offsetWidth, offsetWidth);
    }
}
