package dev.mullion.function.general.hash;

import dev.mullion.columns.vector.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The 32-bit MurmurHash3, with Spark's departure: each byte after the last whole word counts as a word. */
public final class Murmur3 implements Hasher {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    @Override
    public long ofInt(int value, long seed) {
        return finish(mix((int) seed, value), Integer.BYTES);
    }

    @Override
    public long ofLong(long value, long seed) {
        return finish(mix(mix((int) seed, (int) value), (int) (value >>> Integer.SIZE)), Long.BYTES);
    }

    @Override
    public long ofBytes(byte[] array, int start, int end, long seed) {
        int hash = (int) seed;
        int position = start;
        for (; position <= end - Integer.BYTES; position += Integer.BYTES) {
            hash = mix(hash, (int) WORDS.get(array, position));
        }
        for (; position < end; position++) {
            hash = mix(hash, array[position]);
        }
        return finish(hash, end - start);
    }

    public static int of(Bytes value, int seed) {
        return (int) new Murmur3().ofBytes(value.array(), value.start(), value.start() + value.length(), seed);
    }

    private static int mix(int hash, int word) {
        int scrambled = Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593;
        return Integer.rotateLeft(hash ^ scrambled, 13) * 5 + 0xE6546B64;
    }

    private static int finish(int hash, int length) {
        int bits = hash ^ length;
        bits = (bits ^ (bits >>> 16)) * 0x85EBCA6B;
        bits = (bits ^ (bits >>> 13)) * 0xC2B2AE35;
        return bits ^ (bits >>> 16);
    }
}
