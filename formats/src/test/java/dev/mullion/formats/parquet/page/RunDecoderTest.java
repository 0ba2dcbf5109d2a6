package dev.mullion.formats.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs of every width decode to what the reference encoder was given, however the reads are cut. */
class RunDecoderTest {
    static IntStream widths() {
        return IntStream.rangeClosed(0, 32);
    }

    @ParameterizedTest
    @MethodSource("widths")
    void readsAndSkips(int width) throws IOException {
        Random random = new Random(width);
        int[] values = runsAndNoise(random, width);
        RunDecoder decoder = new RunDecoder();
        decoder.open(encode(values, width), width);
        int[] decoded = new int[values.length];
        for (int from = 0; from < values.length; ) {
            int count = Math.min(values.length - from, 1 + random.nextInt(random.nextBoolean() ? 5 : 200));
            if (decoder.skipIfAll(values[from], count)) {
                Arrays.fill(decoded, from, from + count, values[from]);
            } else {
                decoder.read(decoded, from, count);
            }
            from += count;
        }
        assertThat(decoded).isEqualTo(values);
    }

    @Test
    void packedBitsAreSkippedUpToTheFirstZero() {
        byte[] bits = new byte[20 + PageBuffer.SLACK];
        Arrays.fill(bits, 0, 20, (byte) -1);
        bits[15] = 0b0111_1111;
        RunDecoder decoder = new RunDecoder();
        decoder.openPacked(new PageBytes(bits, 0, 20), 1);
        assertThat(decoder.skipIfAll(1, 3)).isTrue();
        assertThat(decoder.skipIfAll(1, 125)).isFalse();
        assertThat(decoder.skipIfAll(1, 124)).isTrue();
        assertThat(decoder.skipIfAll(1, 1)).isFalse();
    }

    private static int[] runsAndNoise(Random random, int width) {
        int[] values = new int[20_000];
        boolean repeating = false;
        for (int i = 1; i < values.length; i++) {
            repeating ^= random.nextInt(100) == 0;
            values[i] = repeating ? values[i - 1] : (int) random.nextLong(1L << width);
        }
        return values;
    }

    private static PageBytes encode(int[] values, int width) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var encoder = new RunLengthBitPackingHybridEncoder(width, 1024, 1 << 20, new HeapByteBufferAllocator())) {
            for (int value : values) {
                encoder.writeInt(value);
            }
            encoder.toBytes().writeAllTo(bytes);
        }
        return new PageBytes(Arrays.copyOf(bytes.toByteArray(), bytes.size() + PageBuffer.SLACK), 0, bytes.size());
    }
}
