package dev.mullion.formats.text;

import dev.mullion.columns.vector.ByteWords;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes of text at once. The first byte is the lowest of the word. */
public final class Words {
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final long LOW_BITS = ~HIGH_BITS;
    private static final long ONES = 0x0101010101010101L;
    private static final long TO_CARRY_ABOVE_CR = (0x7F - '\r') * ONES;
    private static final VarHandle PAIRS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long get(byte[] text, int index) {
        return (long) ByteWords.LITTLE_ENDIAN.get(text, index);
    }

    /** Two bytes. */
    public static int getPair(byte[] text, int index) {
        return (char) PAIRS.get(text, index);
    }

    public static void set(byte[] text, int index, long word) {
        ByteWords.LITTLE_ENDIAN.set(text, index, word);
    }

    /** An ASCII character in every byte. */
    public static long repeat(int character) {
        return (character & 0x7F) * ONES;
    }

    /** The high bit of each byte that is the repeated character, or a control character up to the carriage return. */
    public static long marks(long word, long repeated) {
        long low = word & LOW_BITS;
        return ~((((low ^ repeated) + LOW_BITS) & (low + TO_CARRY_ABOVE_CR)) | word) & HIGH_BITS;
    }

    /** The eight marks of a word as the bits of one byte. */
    public static long gather(long marks) {
        return (marks * 0x0002040810204081L) >>> 56;
    }
}
