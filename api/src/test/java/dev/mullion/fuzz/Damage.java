package dev.mullion.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Random changes to bytes and numbers. None alters its argument. */
final class Damage {
    private static final List<Long> EDGES = List.of(
            0L,
            1L,
            -1L,
            2L,
            7L,
            8L,
            33L,
            127L,
            255L,
            4097L,
            65_536L,
            1L << 24,
            200_000_000L,
            1L << 30,
            (1L << 31) - 1,
            -(1L << 31),
            1L << 32,
            1L << 50,
            Long.MAX_VALUE,
            Long.MIN_VALUE);

    private Damage() {}

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A number near the true one, or at the edge of some range. */
    static long number(long truth, Random random) {
        return switch (random.nextInt(5)) {
            case 0, 1 -> truth + random.nextInt(-3, 4);
            case 2 -> random.nextBoolean() ? truth * 2 : truth / 2;
            default -> pick(EDGES, random);
        };
    }

    /** One change, which is near the start half of the time, since headers and lengths lie there. */
    static byte[] binary(byte[] bytes, Random random) {
        if (bytes.length == 0) {
            return new byte[] {(byte) random.nextInt()};
        }
        int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 24));
        return switch (random.nextInt(8)) {
            case 0, 1 -> splice(bytes, at, 1, (byte) (bytes[at] ^ 1 << random.nextInt(8)));
            case 2 -> splice(bytes, at, 1, (byte) random.nextInt());
            case 3 -> splice(bytes, at, 1, (byte) number(bytes[at], random));
            case 4, 5 -> {
                ByteOrder order = random.nextInt(4) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
                ByteBuffer word =
                        ByteBuffer.wrap(Arrays.copyOfRange(bytes, at, at + 4)).order(order);
                yield splice(
                        bytes,
                        at,
                        4,
                        word.putInt(0, (int) number(word.getInt(0), random)).array());
            }
            case 6 -> splice(bytes, at, 1, varint(pick(EDGES, random)));
            default -> rearranged(bytes, at, random);
        };
    }

    /** One change, which mostly puts in a piece of the format's syntax. */
    static byte[] text(byte[] bytes, List<String> tokens, Random random) {
        int at = random.nextInt(bytes.length + 1);
        String token = pick(tokens, random);
        return switch (random.nextInt(10)) {
            case 0 -> binary(bytes, random);
            case 1 -> rearranged(bytes, at, random);
            case 2 -> splice(bytes, at, 0, token.repeat(1 << random.nextInt(12)).getBytes(UTF_8));
            case 3, 4 -> splice(bytes, at, random.nextInt(3), token.getBytes(UTF_8));
            default -> replacingWord(bytes, at, token);
        };
    }

    private static byte[] replacingWord(byte[] bytes, int at, String token) {
        int start = at;
        int end = at;
        while (start > 0 && isInWord(bytes[start - 1])) {
            start--;
        }
        while (end < bytes.length && isInWord(bytes[end])) {
            end++;
        }
        return splice(bytes, start, end - start, token.getBytes(UTF_8));
    }

    private static boolean isInWord(byte value) {
        return value < 0 || Character.isLetterOrDigit(value) || value == '.' || value == '-';
    }

    private static byte[] rearranged(byte[] bytes, int at, Random random) {
        int from = random.nextInt(bytes.length + 1);
        return switch (random.nextInt(3)) {
            case 0 -> Arrays.copyOf(bytes, at);
            case 1 -> splice(bytes, at, random.nextInt(1, 20));
            default -> splice(bytes, at, 0, Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + 40)));
        };
    }

    private static byte[] splice(byte[] bytes, int at, int removed, byte... added) {
        int rest = Math.max(0, bytes.length - at - removed);
        return ByteBuffer.allocate(at + added.length + rest)
                .put(bytes, 0, at)
                .put(added)
                .put(bytes, bytes.length - rest, rest)
                .array();
    }

    private static byte[] varint(long value) {
        ByteBuffer bytes = ByteBuffer.allocate(10);
        for (; value >>> 7 != 0; value >>>= 7) {
            bytes.put((byte) (value | 0x80));
        }
        bytes.put((byte) value);
        return Arrays.copyOf(bytes.array(), bytes.position());
    }
}
