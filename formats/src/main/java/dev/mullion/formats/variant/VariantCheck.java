package dev.mullion.formats.variant;

import static dev.mullion.formats.variant.VariantBytes.keyCount;
import static dev.mullion.formats.variant.VariantBytes.number;
import static dev.mullion.formats.variant.VariantBytes.require;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.variant.VariantEncoder.Primitive;
import java.math.BigInteger;
import java.util.Objects;
import java.util.stream.IntStream;

/** Checks the structure of a VARIANT that comes from outside, in time that is linear in its bytes. */
final class VariantCheck {
    private static final BigInteger DECIMAL_BOUND = BigInteger.TEN.pow(DecimalType.MAX_PRECISION);

    /** By a value's first byte: its length if that is all there is to check, or else 0. */
    private static final int[] FIXED_LENGTHS =
            IntStream.range(0, 256).map(VariantCheck::fixedLength).toArray();

    private final byte[] data;
    private final int keys;

    /** Offsets may point at one part twice, so a few bytes could otherwise stand for endless values. */
    private long unclaimed;

    private VariantCheck(Bytes value, int keys) {
        data = value.array();
        unclaimed = value.length();
        this.keys = keys;
    }

    static void requireMetadata(Bytes metadata) {
        require(metadata.length() > 0 && (metadata.array()[metadata.start()] & 0xF) == VariantEncoder.VERSION);
        int width = VariantBytes.keyWidth(metadata);
        require(metadata.length() > width);
        long count = keyCount(metadata);
        long textLength = metadata.length() - 1 - (count + 2) * width;
        // Some writers leave out the only offset of an empty dictionary.
        require(count == 0 || textLength >= 0);
        long previous = 0;
        for (int key = 0; count > 0 && key <= count; key++) {
            long offset = VariantBytes.keyOffset(metadata, key);
            require(previous <= offset && offset <= textLength);
            previous = offset;
        }
    }

    /** The metadata has been checked. */
    static void requireValue(Bytes value, Bytes metadata) {
        new VariantCheck(value, (int) keyCount(metadata)).value(value.start(), value.end(), 0);
    }

    private void value(int at, int end, int depth) {
        require(at < end);
        switch (data[at] & 3) {
            case VariantEncoder.PRIMITIVE, VariantEncoder.SHORT_STRING -> claim(scalarLength(at, end), at, end);
            default -> container(at, end, depth);
        }
    }

    /** A type from a later version of the encoding is an error only for those who need its value. */
    private static int fixedLength(int first) {
        if ((first & 3) != VariantEncoder.PRIMITIVE) {
            return (first & 3) == VariantEncoder.SHORT_STRING ? 1 + (first >> 2) : 0;
        }
        return switch (Primitive.numbered(first >> 2)) {
            case null -> 1;
            case STRING, BINARY, DECIMAL4, DECIMAL8, DECIMAL16 -> 0;
            case Primitive type -> 1 + type.width;
        };
    }

    private long scalarLength(int at, int end) {
        int first = data[at] & 0xFF;
        if (FIXED_LENGTHS[first] > 0) {
            return FIXED_LENGTHS[first];
        }
        Primitive type = Objects.requireNonNull(Primitive.numbered(first >> 2));
        require(type.width < end - at);
        if (type.isText()) {
            return 1 + type.width + number(data, at + 1, type.width);
        }
        require((data[at + 1] & 0xFF) <= DecimalType.MAX_PRECISION);
        require(type != Primitive.DECIMAL16 || isWithinPrecision(at + 2));
        return 1L + type.width;
    }

    private boolean isWithinPrecision(int at) {
        Int128 unscaled = new Int128(number(data, at + Long.BYTES, Long.BYTES), number(data, at, Long.BYTES));
        return unscaled.toBigInteger().abs().compareTo(DECIMAL_BOUND) < 0;
    }

    private void container(int at, int end, int depth) {
        ContainerHeader header = ContainerHeader.read(data, at, end);
        int parts = header.parts();
        claim(parts - at, at, end);
        long length = header.offset(data, header.count());
        require(length <= end - parts);
        int below = Variants.below(depth);
        for (int i = 0; i < header.count(); i++) {
            long offset = header.offset(data, i);
            require(offset < length && (header.idWidth() == 0 || header.id(data, i) < keys));
            int part = parts + (int) offset;
            int fixed = FIXED_LENGTHS[data[part] & 0xFF];
            if (fixed > 0) {
                claim(fixed, part, parts + (int) length);
            } else {
                value(part, parts + (int) length, below);
            }
        }
    }

    private void claim(long length, int at, int end) {
        unclaimed -= length;
        require(length <= end - at && unclaimed >= 0);
    }
}
