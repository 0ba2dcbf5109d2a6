package dev.mullion.function.general.hash;

import dev.mullion.columns.vector.ByteWords;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;

/** XXH64, which takes a number as its little-endian bytes. */
final class XxHash implements Hasher {
    private static final XXHash64 HASH = XXHashFactory.safeInstance().hash64();

    private final byte[] number = new byte[Long.BYTES];

    @Override
    public long ofInt(int value, long seed) {
        ByteWords.LITTLE_ENDIAN.set(number, 0, (long) value);
        return ofBytes(number, 0, Integer.BYTES, seed);
    }

    @Override
    public long ofLong(long value, long seed) {
        ByteWords.LITTLE_ENDIAN.set(number, 0, value);
        return ofBytes(number, 0, Long.BYTES, seed);
    }

    @Override
    public long ofBytes(byte[] array, int start, int end, long seed) {
        return HASH.hash(array, start, end - start, seed);
    }
}
