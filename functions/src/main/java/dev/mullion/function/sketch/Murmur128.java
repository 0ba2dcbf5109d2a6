package dev.mullion.function.sketch;

import dev.mullion.columns.vector.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** MurmurHash3's x64 128-bit hash, under the seed that DataSketches uses. */
record Murmur128(long first, long second) {
    private static final long SEED = 9001;
    private static final long C1 = 0x87c37b91114253d5L;
    private static final long C2 = 0x4cf5ad432745937fL;
    private static final int BLOCK = 16;

    static Murmur128 of(long value) {
        return finish(SEED ^ mixFirst(value), SEED, Long.BYTES);
    }

    static Murmur128 of(Bytes value) {
        ByteBuffer bytes =
                ByteBuffer.wrap(value.array(), value.start(), value.length()).order(ByteOrder.LITTLE_ENDIAN);
        long first = SEED;
        long second = SEED;
        while (bytes.remaining() >= BLOCK) {
            first = (Long.rotateLeft(first ^ mixFirst(bytes.getLong()), 27) + second) * 5 + 0x52dce729;
            second = (Long.rotateLeft(second ^ mixSecond(bytes.getLong()), 31) + first) * 5 + 0x38495ab5;
        }
        return finish(first ^ mixFirst(rest(bytes)), second ^ mixSecond(rest(bytes)), value.length());
    }

    /** Up to eight of the remaining bytes. */
    private static long rest(ByteBuffer bytes) {
        long word = 0;
        for (int shift = 0; shift < Long.SIZE && bytes.hasRemaining(); shift += Byte.SIZE) {
            word |= Byte.toUnsignedLong(bytes.get()) << shift;
        }
        return word;
    }

    private static long mixFirst(long word) {
        return Long.rotateLeft(word * C1, 31) * C2;
    }

    private static long mixSecond(long word) {
        return Long.rotateLeft(word * C2, 33) * C1;
    }

    private static Murmur128 finish(long first, long second, int length) {
        long sum = (first ^ length) + (second ^ length);
        long other = avalanche((second ^ length) + sum);
        long mixed = avalanche(sum) + other;
        return new Murmur128(mixed, other + mixed);
    }

    private static long avalanche(long word) {
        long mixed = (word ^ word >>> 33) * 0xff51afd7ed558ccdL;
        mixed = (mixed ^ mixed >>> 33) * 0xc4ceb9fe1a85ec53L;
        return mixed ^ mixed >>> 33;
    }
}
