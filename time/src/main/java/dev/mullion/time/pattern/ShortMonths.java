package dev.mullion.time.pattern;

/** Reads and writes the months' names of three letters without a search. */
final class ShortMonths {
    static final int LENGTH = 3;

    private static final int LOWER_CASE = 0x202020;
    private static final int SLOTS = 32;
    private static final byte[][] NAMES = Names.of('M', LENGTH);
    private static final int[] WORDS = new int[SLOTS];
    private static final int[] MONTHS = new int[SLOTS];

    static {
        for (int month = 1; month <= NAMES.length; month++) {
            int word = word(NAMES[month - 1], 0);
            WORDS[slot(word)] = word;
            MONTHS[slot(word)] = month;
        }
    }

    private ShortMonths() {}

    /** The month from 1 whose name stands there in any letter case, or 0. */
    static int read(byte[] text, int position) {
        int word = word(text, position);
        return WORDS[slot(word)] == word ? MONTHS[slot(word)] : 0;
    }

    static void write(int month, byte[] out, int position) {
        copy(NAMES[month - 1], out, position);
    }

    /** Three bytes are stored in less time than a call of {@code arraycopy} takes. */
    static void copy(byte[] name, byte[] out, int position) {
        out[position] = name[0];
        out[position + 1] = name[1];
        out[position + 2] = name[2];
    }

    private static int word(byte[] text, int position) {
        return (text[position] & 0xff) << 16
                | (text[position + 1] & 0xff) << 8
                | (text[position + 2] & 0xff)
                | LOWER_CASE;
    }

    /** The sum of the last two letters tells the twelve names apart. */
    private static int slot(int word) {
        return (word + (word >> 8)) & (SLOTS - 1);
    }
}
