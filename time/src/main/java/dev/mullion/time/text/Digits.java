package dev.mullion.time.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes ASCII decimal digits in byte arrays. */
public final class Digits {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle PAIRS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final int MICRO_DIGITS = 6;
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000};

    private Digits() {}

    /** What eight bytes must look like: a digit wherever the model has {@code 0}, and elsewhere the model's byte. */
    public record Shape(long model, long slack, long checked) {
        public static Shape of(byte[] model, int position) {
            long slack = 0;
            for (int i = 0; i < Long.BYTES; i++) {
                // Adding this to a byte's difference from the model sets its high bit if the difference is too large.
                slack |= (model[position + i] == '0' ? 0x76L : 0x7fL) << (8 * i);
            }
            return new Shape((long) WORDS.get(model, position), slack, -1);
        }

        /** This shape with any byte at these places, which may lie outside it. */
        public Shape ignoring(int from, int to) {
            long rest = checked;
            for (int i = Math.max(0, from); i < Math.min(Long.BYTES, to); i++) {
                rest &= ~(0xffL << (8 * i));
            }
            return new Shape(model, slack, rest);
        }

        public boolean matches(byte[] text, int position) {
            long difference = ((long) WORDS.get(text, position) ^ model) & checked;
            return (((difference + slack) | difference) & HIGH_BITS) == 0;
        }
    }

    public static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** The position of the first byte from {@code start} that is no digit, or {@code end}. */
    public static int skip(byte[] text, int start, int end) {
        int position = start;
        while (position < end && isDigit(text[position])) {
            position++;
        }
        return position;
    }

    /** The value of at most nine digits. */
    public static int read(byte[] text, int start, int end) {
        int value = 0;
        for (int i = start; i < end; i++) {
            value = value * 10 + text[i] - '0';
        }
        return value;
    }

    public static int readTwo(byte[] text, int position) {
        // One multiplication adds ten times the first digit to the second.
        return ((((short) PAIRS.get(text, position) & 0x0f0f) * 0x0a01) >>> 8) & 0xff;
    }

    public static int readFour(byte[] text, int position) {
        return readTwo(text, position) * 100 + readTwo(text, position + 2);
    }

    /** The microseconds in the digits after a decimal point. Further digits are dropped. */
    public static int readFraction(byte[] text, int start, int end) {
        int digits = Math.min(end - start, MICRO_DIGITS);
        return read(text, start, start + digits) * POWERS_OF_TEN[MICRO_DIGITS - digits];
    }

    public static void writeTwo(int value, byte[] out, int position) {
        int tens = (value * 103) >>> 10;
        PAIRS.set(out, position, (short) (0x3030 + tens + ((value - 10 * tens) << 8)));
    }

    public static void writeFour(int value, byte[] out, int position) {
        int hundreds = (value * 5243) >>> 19;
        writeTwo(hundreds, out, position);
        writeTwo(value - 100 * hundreds, out, position + 2);
    }

    /** Writes a value that is not negative, with zeros in front up to {@code width}, and returns where it ends. */
    public static int write(int value, int width, byte[] out, int position) {
        if (width == 1 && value < 10) {
            out[position] = (byte) ('0' + value);
            return position + 1;
        }
        if (width <= 2 && value < 100) {
            writeTwo(value, out, position);
            return position + 2;
        }
        int end = position + Math.max(width, count(value));
        int rest = value;
        for (int i = end - 1; i >= position; i--) {
            out[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        return end;
    }

    /** Writes a year in at least {@code width} digits. From a width of four, a longer year gets a plus sign. */
    public static int writeYear(int year, int width, byte[] out, int position) {
        if (width == 4 && year >= 0 && year <= 9999) {
            writeFour(year, out, position);
            return position + 4;
        }
        if (year >= 0 && (width < 4 || count(year) <= width)) {
            return write(year, width, out, position);
        }
        out[position] = (byte) (year < 0 ? '-' : '+');
        return write(Math.abs(year), width, out, position + 1);
    }

    /** Writes the first {@code width} digits, at most nine, after the decimal point. */
    public static int writeFraction(int micros, int width, byte[] out, int position) {
        int value = width <= MICRO_DIGITS
                ? micros / POWERS_OF_TEN[MICRO_DIGITS - width]
                : micros * POWERS_OF_TEN[width - MICRO_DIGITS];
        return write(value, width, out, position);
    }

    private static int count(int value) {
        int digits = 1;
        for (long limit = 10; value >= limit; limit *= 10) {
            digits++;
        }
        return digits;
    }
}
