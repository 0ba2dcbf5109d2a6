package dev.mullion.function.place;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.UUID;

/** The kernels of the random functions. The first argument of each is the row's id. */
final class RandomKernels {
    private RandomKernels() {}

    /** A double from 0 up to 1. */
    record Uniform(long seed) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            long[] ids = ids(arguments);
            double[] values = new double[arguments.size()];
            Draws draws = new Draws(seed, 2);
            for (int row = 0; row < values.length; row++) {
                values[row] = draws.of(ids[row]).nextDouble();
            }
            return new DoubleVector(values.length, values, null);
        }
    }

    /** A standard normal double. These take a varying number of steps, so only a block of rows can be jumped to. */
    record Normal(long seed) implements Kernel {
        private static final int BLOCK = 256;

        /** Six times what a row takes on average, so that a block never runs into the next. */
        private static final int STEPS_PER_ROW = 16;

        @Override
        public Vector apply(Batch arguments, Failures failures) {
            long[] ids = ids(arguments);
            double[] values = new double[arguments.size()];
            double[] block = new double[BLOCK];
            long blockStart = -1;
            Draws draws = new Draws(seed, STEPS_PER_ROW);
            for (int row = 0; row < values.length; row++) {
                int offset = (int) (ids[row] % BLOCK);
                if (ids[row] - offset != blockStart) {
                    blockStart = ids[row] - offset;
                    XorShift random = draws.of(blockStart);
                    Arrays.setAll(block, index -> random.nextGaussian());
                }
                values[row] = block[offset];
            }
            return new DoubleVector(values.length, values, null);
        }
    }

    /** Digits and ASCII letters. */
    record Text(long seed, int length) implements Kernel {
        private static final String ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

        @Override
        public Vector apply(Batch arguments, Failures failures) {
            long[] ids = ids(arguments);
            BytesBuilder texts = BatchLimit.text(arguments.size());
            texts.reserve((long) arguments.size() * length);
            Draws draws = new Draws(seed, length);
            for (int row = 0; row < arguments.size(); row++) {
                XorShift random = draws.of(ids[row]);
                for (int i = 0; i < length; i++) {
                    // The remainder, not a bounded draw, so that a seed gives Spark's letters.
                    int drawn = random.nextInt();
                    texts.append((byte) ALPHABET.charAt(Math.abs(drawn % ALPHABET.length())));
                }
                texts.endRow();
            }
            return texts.build(null);
        }
    }

    /** A UUID of version 4. The seed and the id are mixed by a Feistel network, so no two pairs give the same 128 bits. */
    record Uuid(long seed) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            long[] ids = ids(arguments);
            BytesBuilder texts = BatchLimit.text(arguments.size());
            for (int row = 0; row < arguments.size(); row++) {
                long high = seed + mix(ids[row]);
                long low = ids[row] + mix(high);
                high += mix(low);
                texts.append(new UUID((high & ~0xF000L) | 0x4000L, (low >>> 2) | Long.MIN_VALUE).toString());
                texts.endRow();
            }
            return texts.build(null);
        }
    }

    /** The arrays of the second argument, each in a random order. */
    record Shuffle(long seed) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            long[] ids = ids(arguments);
            ArrayVector arrays =
                    Elements.compact((ArrayVector) arguments.column(1).flatten());
            int[] offsets = arrays.offsets();
            int[] order = new int[offsets[arrays.size()]];
            for (int row = 0; row < arrays.size(); row++) {
                SplittableRandom random = new SplittableRandom(mix(seed) + mix(~ids[row]));
                for (int element = offsets[row]; element < offsets[row + 1]; element++) {
                    int other = random.nextInt(offsets[row], element + 1);
                    order[element] = order[other];
                    order[other] = element;
                }
            }
            return new ArrayVector(arrays.size(), arrays.elements().take(order, order.length), offsets, arrays.nulls());
        }
    }

    private static long[] ids(Batch arguments) {
        return ((LongVector) arguments.column(0).flatten()).values();
    }

    private static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
