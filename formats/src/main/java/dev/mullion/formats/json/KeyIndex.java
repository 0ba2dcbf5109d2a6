package dev.mullion.formats.json;

import dev.mullion.columns.vector.Bytes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Numbers the keys of objects. Most objects repeat the order of the one before, which saves hashing. */
final class KeyIndex {
    static final int ABSENT = -1;

    private static final int REMEMBERED_POSITIONS = 1 << 14;

    private final Map<Bytes, Integer> numbers = new HashMap<>();
    private Recent[] recent = new Recent[0];

    private int lastLookedUp = -1;

    private record Recent(byte[] key, int number) {
        static final Recent NONE = new Recent(new byte[] {(byte) 0xFF}, ABSENT);

        boolean is(byte[] text, int start, int end) {
            if (end - start != key.length) {
                return false;
            }
            for (int i = 0; i < key.length; i++) {
                if (key[i] != text[start + i]) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Once keys are being found, each that is absent must be put before the next is looked for, or never. */
    void put(String key, int number) {
        numbers.put(Bytes.of(key), number);
        if (lastLookedUp >= 0) {
            recent[lastLookedUp] = Recent.NONE;
        }
    }

    /** The number of the key that stands at {@code position} in its object, or {@link #ABSENT}. */
    int find(Tape tape, int key, int position) {
        if (position < recent.length && recent[position].is(tape.text(), tape.start(key), tape.end(key))) {
            return recent[position].number();
        }
        return lookUp(tape.bytes(key), position);
    }

    private int lookUp(Bytes key, int position) {
        int number = numbers.getOrDefault(key, ABSENT);
        if (position < REMEMBERED_POSITIONS) {
            if (position >= recent.length) {
                int known = recent.length;
                recent = Arrays.copyOf(recent, 2 * position + 1);
                Arrays.fill(recent, known, recent.length, Recent.NONE);
            }
            recent[position] = new Recent(key.toArray(), number);
            lastLookedUp = position;
        }
        return number;
    }
}
