package dev.mullion.function.place;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.function.general.hash.Murmur3;
import java.nio.ByteBuffer;
import java.util.Random;

/**
 * Marsaglia's 64-bit xorshift generator with the shifts and the seeding that Spark uses, so that a seed gives Spark's
 * values. A step is linear in the bits of the state, which lets it jump to any place in its sequence.
 */
final class XorShift extends Random {
    private static final long serialVersionUID = 1;
    private static final int SEED_OF_HASH = 0x3c074a61;

    /** Up to this many steps are cheaper than a jump. */
    private static final int SHORT_DISTANCE = 64;

    /** {@code JUMPS[k][b]} is the state that {@code 2^k} steps make of the state {@code 1 << b}. */
    private static final long[][] JUMPS = jumps();

    private long state;
    private long position;

    XorShift(long seed) {
        super(0);
        Bytes bytes = new Bytes(ByteBuffer.allocate(Long.BYTES).putLong(seed).array(), 0, Long.BYTES);
        int low = Murmur3.of(bytes, SEED_OF_HASH);
        state = (long) Murmur3.of(bytes, low) << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    /** The number of steps taken so far. An int is one step, and a double two. */
    long position() {
        return position;
    }

    /** Moves on to a position that it has not passed. */
    void advanceTo(long target) {
        long distance = target - position;
        for (long left = distance % SHORT_DISTANCE; left > 0; left--) {
            state = step(state);
        }
        for (long bits = distance & -SHORT_DISTANCE; bits != 0; bits &= bits - 1) {
            state = apply(JUMPS[Long.numberOfTrailingZeros(bits)], state);
        }
        position = target;
    }

    @Override
    protected int next(int bits) {
        state = step(state);
        position++;
        return (int) (state & ((1L << bits) - 1));
    }

    private static long step(long state) {
        long mixed = state ^ (state << 21);
        mixed ^= mixed >>> 35;
        return mixed ^ (mixed << 4);
    }

    private static long apply(long[] jump, long state) {
        long result = 0;
        for (long bits = state; bits != 0; bits &= bits - 1) {
            result ^= jump[Long.numberOfTrailingZeros(bits)];
        }
        return result;
    }

    private static long[][] jumps() {
        long[][] jumps = new long[Long.SIZE][Long.SIZE];
        for (int power = 0; power < Long.SIZE; power++) {
            for (int bit = 0; bit < Long.SIZE; bit++) {
                jumps[power][bit] = power == 0 ? step(1L << bit) : apply(jumps[power - 1], jumps[power - 1][bit]);
            }
        }
        return jumps;
    }
}
