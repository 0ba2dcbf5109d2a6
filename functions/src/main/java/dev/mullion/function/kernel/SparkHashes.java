package dev.mullion.function.kernel;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;

/** The hashes that sketches and random functions need in order to agree with Spark's. */
public final class SparkHashes {
    private static final long XX_SEED = 42;

    private SparkHashes() {}

    /** The 32-bit MurmurHash3, except that each byte after the last whole word counts as a word. */
    public static int murmur(Bytes value, int seed) {
        ByteBuffer bytes =
                ByteBuffer.wrap(value.array(), value.start(), value.length()).order(ByteOrder.LITTLE_ENDIAN);
        int hash = seed;
        while (bytes.hasRemaining()) {
            int word = bytes.remaining() >= Integer.BYTES ? bytes.getInt() : bytes.get();
            hash = Integer.rotateLeft(hash ^ Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593, 13) * 5
                    + 0xe6546b64;
        }
        hash ^= value.length();
        hash = (hash ^ hash >>> 16) * 0x85ebca6b;
        hash = (hash ^ hash >>> 13) * 0xc2b2ae35;
        return hash ^ hash >>> 16;
    }

    /** The XXH64 of a value, or null for null. It is Spark's for all but nested values and wide decimals. */
    public record XxHash(DataType type) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            XXHash64 hasher = XXHashFactory.safeInstance().hash64();
            FlatVector values = arguments.column(0).flatten();
            long[] hashes = new long[values.size()];
            if (Sortable.fitsWord(values.layout())) {
                long[] words = values instanceof DoubleVector doubles ? bits(doubles) : Sortable.words(values);
                int length = values.layout() == Layout.LONG || type == ScalarType.DOUBLE ? Long.BYTES : Integer.BYTES;
                ByteBuffer word = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
                for (int row = 0; row < hashes.length; row++) {
                    hashes[row] = hasher.hash(word.putLong(0, words[row]).array(), 0, length, XX_SEED);
                }
            } else {
                BytesVector bytes = values instanceof BytesVector own ? own : Sortable.bytes(values);
                int[] offsets = bytes.offsets();
                for (int row = 0; row < hashes.length; row++) {
                    hashes[row] = hasher.hash(bytes.data(), offsets[row], offsets[row + 1] - offsets[row], XX_SEED);
                }
            }
            return new LongVector(hashes.length, hashes, values.nulls());
        }

        private long[] bits(DoubleVector doubles) {
            long[] bits = new long[doubles.size()];
            for (int row = 0; row < bits.length; row++) {
                double value = doubles.values()[row] + 0.0; // Adding zero makes 0.0 of -0.0.
                bits[row] =
                        type == ScalarType.FLOAT ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
            }
            return bits;
        }
    }
}
