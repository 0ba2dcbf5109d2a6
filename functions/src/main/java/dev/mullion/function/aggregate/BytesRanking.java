package dev.mullion.function.aggregate;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.ByteWords;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import org.jspecify.annotations.Nullable;

/** Ranks strings, and any other keys by their sortable bytes. */
final class BytesRanking implements Ranking {
    private static final int EMPTY = -1;
    private static final int HEAD_BYTES = 7;

    /** How many beaten keys are kept at least before they are cleared out. */
    private static final int SLACK = 256;

    /** A dictionary with more entries than this for each row of a batch is not worth a table of its own. */
    private static final int MAX_ENTRIES_PER_ROW = 64;

    private final boolean greatest;
    private final boolean lastOfTies;

    /** The keys that have led. */
    private BytesBuilder pool = new BytesBuilder(0);

    /** Each group's best key, as a row of the pool. */
    private int[] best = new int[0];

    // The start of each best key, as two numbers. Those of an empty group are zero, which no key is below.
    private long[] firstHeads = new long[0];
    private long[] secondHeads = new long[0];

    private @Nullable BytesVector lastDictionary;

    /** For each entry of the last dictionary, a group in which it cannot take the lead. */
    private int[] beatenIn = new int[0];

    BytesRanking(boolean greatest, boolean lastOfTies) {
        this.greatest = greatest;
        this.lastOfTies = lastOfTies;
    }

    @Override
    public void ensureGroups(int groups) {
        best = Growth.ensure(best, groups, EMPTY);
        firstHeads = Growth.ensure(firstHeads, groups);
        secondHeads = Growth.ensure(secondHeads, groups);
    }

    @Override
    public int add(int[] groups, Vector keys, int[] winners) {
        if (keys instanceof DictionaryVector encoded
                && encoded.dictionary() instanceof BytesVector dictionary
                && dictionary.size() / MAX_ENTRIES_PER_ROW <= keys.size()) {
            return addEncoded(groups, dictionary, encoded.ids(), keys.size(), winners);
        }
        BytesVector bytes = Sortable.bytes(keys.flatten());
        byte[] data = bytes.data();
        int[] offsets = bytes.offsets();
        int count = 0;
        for (int row = 0; row < bytes.size(); row++) {
            if (!bytes.isNull(row)
                    && !surelyLoses(groups[row], data, offsets[row], offsets[row + 1])
                    && leads(groups[row], bytes.get(row))) {
                store(groups[row], bytes.get(row));
                winners[count++] = row;
            }
        }
        return count;
    }

    @Override
    public int merge(int[] into, Ranking source, int[] from, int count, int[] winners) {
        BytesRanking other = (BytesRanking) source;
        int won = 0;
        for (int i = 0; i < count; i++) {
            int key = other.best[from[i]];
            if (key != EMPTY && leads(into[i], other.pool.get(key))) {
                if (other == this) {
                    lead(into[i], key);
                } else {
                    store(into[i], other.pool.get(key));
                }
                winners[won++] = i;
            }
        }
        return won;
    }

    @Override
    public FlatVector write(int groups) {
        return Vectors.takeOrNull(pool.build(null), ScalarType.BINARY, best, groups)
                .flatten();
    }

    private int addEncoded(int[] groups, BytesVector dictionary, int[] ids, int size, int[] winners) {
        if (dictionary != lastDictionary) {
            lastDictionary = dictionary;
            beatenIn = Growth.ensure(new int[0], dictionary.size(), EMPTY);
        }
        int[] beaten = beatenIn;
        int count = 0;
        for (int row = 0; row < size; row++) {
            int id = ids[row];
            int group = groups[row];
            if (beaten[id] == group) {
                continue;
            }
            if (!dictionary.isNull(id) && leads(group, dictionary.get(id))) {
                store(group, dictionary.get(id));
                winners[count++] = row;
            } else {
                beaten[id] = group;
            }
        }
        return count;
    }

    /** Rules most keys out by their first bytes, at one branch that is well predicted. It is small enough to inline. */
    private boolean surelyLoses(int group, byte[] data, int start, int end) {
        if (start > data.length - 2 * Long.BYTES) {
            return false;
        }
        long first = head(data, start, end);
        long second = head(data, start + HEAD_BYTES, end);
        long borrow = (second - secondHeads[group]) >>> 63;
        return first - firstHeads[group] - borrow < 0;
    }

    private boolean leads(int group, Bytes key) {
        if (best[group] == EMPTY) {
            return true;
        }
        int order = key.compareTo(pool.get(best[group]));
        return order == 0 ? lastOfTies : greatest == (order > 0);
    }

    /** Seven bytes from {@code start}, padded with zeros, as a positive number that is greater for a better key. */
    private long head(byte[] data, int start, int end) {
        int length = Math.max(0, Math.min(end - start, HEAD_BYTES));
        long head = (long) ByteWords.BIG_ENDIAN.get(data, start) & ~(-1L >>> (Byte.SIZE * length));
        return (greatest ? head : ~head) >>> Byte.SIZE;
    }

    private void store(int group, Bytes key) {
        if (pool.size() > 2L * best.length + SLACK) {
            dropBeatenKeys();
        }
        lead(group, append(pool, key));
    }

    private void lead(int group, int key) {
        byte[] padded = pool.reserve(2L * Long.BYTES);
        Bytes bytes = pool.get(key);
        best[group] = key;
        firstHeads[group] = head(padded, bytes.start(), bytes.end());
        secondHeads[group] = head(padded, bytes.start() + HEAD_BYTES, bytes.end());
    }

    private void dropBeatenKeys() {
        BytesBuilder kept = new BytesBuilder(best.length);
        for (int group = 0; group < best.length; group++) {
            if (best[group] != EMPTY) {
                best[group] = append(kept, pool.get(best[group]));
            }
        }
        pool = kept;
    }

    private static int append(BytesBuilder keys, Bytes key) {
        keys.append(key);
        keys.endRow();
        return keys.size() - 1;
    }
}
