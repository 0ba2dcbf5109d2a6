package dev.mullion.function.sketch;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import java.util.Arrays;
import java.util.List;

/** Bitmaps of 4096 bytes, with which distinct integers are counted in buckets of 32768. */
enum Bitmaps implements Sketcher<byte[]> {
    CONSTRUCT,
    OR,
    AND;

    private static final int BYTES = 4096;
    private static final int BITS = BYTES * Byte.SIZE;
    private static final Condition INVALID_POSITION = new Condition("INVALID_BITMAP_POSITION", "22003");

    static List<FunctionDefinition> definitions() {
        String bitmaps = "(b)) FROM VALUES (X'07'), (X'0E') AS t(b)";
        return List.of(
                named("bitmap_construct_agg")
                        .doc("A bitmap with a bit set at each position, from 0 to 32767.")
                        .example("SELECT bitmap_count(bitmap_construct_agg(v)) FROM VALUES (4), (9), (4) AS t(v)")
                        .aggregate(call -> CONSTRUCT.bind(call, call.argument(0, ScalarType.BIGINT))),
                named("bitmap_or_agg")
                        .doc("A bitmap of the bits that are set in any of the bitmaps.")
                        .example("SELECT bitmap_count(bitmap_or_agg" + bitmaps)
                        .aggregate(call -> OR.bind(call, bitmap(call))),
                named("bitmap_and_agg")
                        .doc("A bitmap of the bits that are set in all of the bitmaps.")
                        .example("SELECT bitmap_count(bitmap_and_agg" + bitmaps)
                        .aggregate(call -> AND.bind(call, bitmap(call))),
                named("bitmap_count")
                        .doc("The number of bits that are set in a bitmap.")
                        .example("bitmap_count(X'0F01')")
                        .scalar(call -> Call.of(call.name(), ScalarType.BIGINT, BitmapsLoops.count(), bitmap(call))),
                named("bitmap_bucket_number")
                        .doc("The number of the bitmap that holds an integer. Bucket 1 holds 1 to 32768.")
                        .example("bitmap_bucket_number(40000)")
                        .scalar(call -> ofInteger(call, BitmapsLoops.bucket())),
                named("bitmap_bit_position")
                        .doc("The position of an integer within its bitmap.")
                        .example("bitmap_bit_position(40000)")
                        .scalar(call -> ofInteger(call, BitmapsLoops.position())));
    }

    @Loop
    static long count(Bytes bitmap) {
        long count = 0;
        for (int i = bitmap.start(); i < bitmap.end(); i++) {
            count += Integer.bitCount(bitmap.array()[i] & 0xFF);
        }
        return count;
    }

    @Loop
    static long bucket(long value) {
        return value > 0 ? 1 + (value - 1) / BITS : value / BITS;
    }

    @Loop
    static long position(long value) {
        return (value > 0 ? value - 1 : -value) % BITS;
    }

    private static Expression ofInteger(Invocation call, Kernel kernel) {
        return Call.of(call.name(), ScalarType.BIGINT, kernel, call.argument(0, ScalarType.BIGINT));
    }

    private static Expression bitmap(Invocation call) {
        if (call.type(0) != ScalarType.BINARY) {
            throw call.mismatch(0, "BINARY");
        }
        return call.argument(0);
    }

    private AggregateCall bind(Invocation call, Expression value) {
        return Sketched.call(call, this, value, ScalarType.BINARY, false);
    }

    @Override
    public byte[] create() {
        byte[] bitmap = new byte[BYTES];
        Arrays.fill(bitmap, (byte) (this == AND ? -1 : 0));
        return bitmap;
    }

    @Override
    public Adder<byte[]> open(FlatVector values) {
        if (this != CONSTRUCT) {
            return (bitmap, row) -> combine(bitmap, ((BytesVector) values).get(row));
        }
        long[] positions = ((LongVector) values).values();
        return (bitmap, row) -> {
            long position = positions[row];
            if (position < 0 || position >= BITS) {
                throw INVALID_POSITION
                        .error("A bitmap has the positions 0 to %d, and %d is none of them.", BITS - 1, position)
                        .hint("bitmap_bit_position gives the position of any integer.");
            }
            bitmap[(int) position / Byte.SIZE] |= (byte) (1 << (position % Byte.SIZE));
        };
    }

    @Override
    public void merge(byte[] bitmap, byte[] source) {
        combine(bitmap, new Bytes(source, 0, BYTES));
    }

    /** A short source ends in zeros, and a long one is cut off. */
    private void combine(byte[] bitmap, Bytes source) {
        int length = Math.min(BYTES, source.length());
        for (int i = 0; i < length; i++) {
            byte bits = source.array()[source.start() + i];
            bitmap[i] = (byte) (this == AND ? bitmap[i] & bits : bitmap[i] | bits);
        }
        if (this == AND) {
            Arrays.fill(bitmap, length, BYTES, (byte) 0);
        }
    }

    @Override
    public byte[] result(byte[] bitmap) {
        return bitmap.clone();
    }

    @Override
    public byte[] save(byte[] bitmap) {
        return bitmap;
    }

    @Override
    public byte[] load(FlatVector state, int row) {
        return Arrays.copyOf(((BytesVector) state).get(row).toArray(), BYTES);
    }
}
