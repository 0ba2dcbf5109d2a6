package dev.mullion.formats.variant;

import dev.mullion.columns.vector.Bytes;

/** Reads the numbers of the encoding, and the keys in a value's metadata, where they lie. */
final class VariantBytes {
    private VariantBytes() {}

    static long number(byte[] data, int at, int width) {
        if (width == 1) {
            return data[at] & 0xFF; // The usual case, for which setting up the loop would cost most of the time.
        }
        long number = 0;
        for (int i = 0; i < width; i++) {
            number |= (data[at + i] & 0xFFL) << (Byte.SIZE * i);
        }
        return number;
    }

    /** The width of the count of the keys, and of each of their offsets. */
    static int keyWidth(Bytes metadata) {
        return (metadata.array()[metadata.start()] >> 6 & 3) + 1;
    }

    static long keyCount(Bytes metadata) {
        return number(metadata.array(), metadata.start() + 1, keyWidth(metadata));
    }

    static long keyOffset(Bytes metadata, int id) {
        int width = keyWidth(metadata);
        return number(metadata.array(), metadata.start() + 1 + (id + 1) * width, width);
    }

    static Bytes key(Bytes metadata, long id) {
        long count = keyCount(metadata);
        long text = metadata.start() + 1 + (count + 2) * keyWidth(metadata);
        require(id < count && text <= metadata.end());
        long start = text + keyOffset(metadata, (int) id);
        long end = text + keyOffset(metadata, (int) id + 1);
        require(start <= end && end <= metadata.end());
        return new Bytes(metadata.array(), (int) start, (int) end);
    }

    static void require(boolean holds) {
        if (!holds) {
            throw Variants.malformed();
        }
    }
}
