package dev.mullion.formats.parquet.page;

import java.util.Arrays;

/** Decodes small numbers that are stored as runs, each either one repeated value or bit-packed groups of eight. */
public final class RunDecoder {
    private PageBytes input = new PageBytes(new byte[0], 0, 0);
    private int width;
    /** The values left in the current run. */
    private long left;

    private boolean isPacked;
    private int repeated;
    /** Where the next value of a packed run lies, in bits. */
    private long bit;

    void open(PageBytes bytes, int bitWidth) {
        if (bitWidth > Integer.SIZE) {
            throw ParquetFault.corrupt("a page has values of " + bitWidth + " bits");
        }
        input = bytes;
        width = bitWidth;
        isPacked = false;
        repeated = 0;
        left = bitWidth == 0 ? Long.MAX_VALUE : 0;
    }

    void openLevels(PageBytes bytes, int max) {
        open(bytes, widthOf(max));
    }

    /** Opens numbers that are packed without a run's header. */
    void openPacked(PageBytes bytes, int bitWidth) {
        open(bytes, bitWidth);
        startPacked(Math.ceilDiv(bytes.remaining(), bitWidth));
    }

    /** The bits that numbers up to {@code max} take. */
    public static int widthOf(int max) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(max);
    }

    /** Whether every value that can be decoded is below {@code bound}. */
    public boolean staysBelow(int bound) {
        return 1L << width <= bound;
    }

    public void read(int[] target, int from, int count) {
        for (int end = from + count; from < end; ) {
            int step = nextStep(end - from);
            if (isPacked) {
                BitUnpacker.unpack(input.data, bit, width, target, from, step);
            } else {
                Arrays.fill(target, from, from + step, repeated);
            }
            consume(step);
            from += step;
        }
    }

    /** Steps over the next {@code count} values if that quickly shows them all to be {@code value}, or else stays. */
    public boolean skipIfAll(int value, int count) {
        int oldPosition = input.position;
        long oldLeft = left;
        boolean wasPacked = isPacked;
        int oldRepeated = repeated;
        long oldBit = bit;
        while (count > 0) {
            int step = nextStep(count);
            if (isPacked ? width != 1 || value != 1 || !BitUnpacker.allSet(input.data, bit, step) : repeated != value) {
                input.position = oldPosition;
                left = oldLeft;
                isPacked = wasPacked;
                repeated = oldRepeated;
                bit = oldBit;
                return false;
            }
            consume(step);
            count -= step;
        }
        return true;
    }

    /** How many of the wanted values the current run has, after starting a new run if need be. */
    private int nextStep(int wanted) {
        while (left == 0) {
            long header = input.readVarint();
            if ((header & 1) == 1) {
                startPacked(header >>> 1);
            } else {
                startRepeated(header >>> 1);
            }
        }
        return (int) Math.min(left, wanted);
    }

    private void consume(int count) {
        left -= count;
        bit += (long) count * width;
    }

    private void startPacked(long groups) {
        long length = Math.min(groups * width, input.remaining()); // Some writers cut the last group short.
        isPacked = true;
        left = length == groups * width ? 8 * groups : 8 * length / width;
        bit = 8L * input.advance(length);
    }

    private void startRepeated(long count) {
        isPacked = false;
        left = count;
        repeated = (int) PageBytes.INT.get(input.data, input.advance((width + 7) / 8)) & (int) ((1L << width) - 1);
    }
}
