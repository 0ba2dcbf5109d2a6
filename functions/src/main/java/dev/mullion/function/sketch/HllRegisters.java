package dev.mullion.function.sketch;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A HyperLogLog sketch that reads and writes the HLL_8 form of Apache DataSketches, which Spark stores. It first keeps
 * its coupons, each 26 bits of address under a rank, and then a register for each of {@code 2^lgK} addresses.
 */
final class HllRegisters {
    static final int MIN_LG_K = 4;
    static final int MAX_LG_K = 21;

    private static final Condition INVALID_BYTES = new Condition("HLL_INVALID_INPUT_SKETCH_BUFFER", "22546");
    private static final int ADDRESS_BITS = 26;
    private static final int ADDRESS = (1 << ADDRESS_BITS) - 1;
    private static final int LIST_SIZE = 8;
    private static final int FIRST_SET_SIZE = 32;

    // The header: its length in ints, the version, the family, lgK, the lg of the table, flags, a count and the mode.
    private static final byte VERSION = 1;
    private static final byte FAMILY = 7;
    private static final int EMPTY_FLAG = 4;
    private static final int OUT_OF_ORDER_FLAG = 16;
    private static final int HLL_8 = 8;
    private static final int LIST = 0;
    private static final int SET = 1;
    private static final int DENSE = 2;
    private static final int[] HEADER_INTS = {2, 3, 10};

    private final int lgK;

    /** A list while it has its first length, and then a hash table. Zero is no coupon. */
    private int[] coupons = new int[LIST_SIZE];

    private int count;
    private byte @Nullable [] registers;

    /** The sum of {@code 2^-register}. */
    private double inverses;

    /** The running estimate, which is better than the registers' own. A merge of registers makes it NaN. */
    private double history;

    HllRegisters(int lgK) {
        this.lgK = lgK;
    }

    int lgK() {
        return lgK;
    }

    void add(long addressHash, long rankHash) {
        add((Math.min(Long.numberOfLeadingZeros(rankHash), 62) + 1) << ADDRESS_BITS | (int) (addressHash & ADDRESS));
    }

    /** Adds a sketch whose lgK is not smaller. */
    void merge(HllRegisters other) {
        byte[] others = other.registers;
        if (others == null) {
            Arrays.stream(other.coupons).filter(coupon -> coupon != 0).forEach(this::add);
            return;
        }
        boolean isCopy = count == 0 && registers == null && lgK == other.lgK;
        makeDense();
        for (int address = 0; address < others.length; address++) {
            add(others[address] << ADDRESS_BITS | address);
        }
        history = isCopy ? other.history : Double.NaN;
    }

    double estimate() {
        if (registers == null) {
            return count + (double) count * count / (6.0 * (ADDRESS + 1)); // A few values share their coupons.
        }
        return Double.isNaN(history) ? RegisterEstimate.ofAll(registers) : history;
    }

    byte[] toBytes() {
        int mode = registers != null ? DENSE : coupons.length == LIST_SIZE ? LIST : SET;
        int body = registers != null ? registers.length : Integer.BYTES * coupons.length;
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * HEADER_INTS[mode] + body)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) HEADER_INTS[mode])
                .put(VERSION)
                .put(FAMILY)
                .put((byte) lgK)
                .put((byte) (mode == DENSE ? 0 : Integer.numberOfTrailingZeros(coupons.length)))
                .put((byte) (mode == LIST && count == 0 ? EMPTY_FLAG : Double.isNaN(history) ? OUT_OF_ORDER_FLAG : 0))
                .put((byte) (mode == LIST ? count : 0))
                .put((byte) (HLL_8 | mode));
        if (registers == null) {
            (mode == SET ? bytes.putInt(count) : bytes).asIntBuffer().put(coupons);
            return bytes.array();
        }
        double[] inversesByHalf = new double[2];
        int zeros = 0;
        for (byte rank : registers) {
            inversesByHalf[rank / Integer.SIZE] += Math.scalb(1.0, -rank);
            zeros += rank == 0 ? 1 : 0;
        }
        return bytes.putDouble(Double.isNaN(history) ? 0 : history)
                .putDouble(inversesByHalf[0])
                .putDouble(inversesByHalf[1])
                .putInt(zeros)
                .putInt(0)
                .put(registers)
                .array();
    }

    static HllRegisters read(Bytes source) {
        ByteBuffer bytes = ByteBuffer.wrap(source.toArray()).order(ByteOrder.LITTLE_ENDIAN);
        check(bytes.limit() >= Long.BYTES && bytes.get(1) == VERSION && bytes.get(2) == FAMILY);
        int lgK = bytes.get(3);
        int mode = bytes.get(7) & 3;
        check(lgK >= MIN_LG_K && lgK <= MAX_LG_K && mode <= DENSE && bytes.get(0) == HEADER_INTS[mode]);
        check(bytes.limit() >= Integer.BYTES * HEADER_INTS[mode]);
        bytes.position(Integer.BYTES * HEADER_INTS[mode]);
        HllRegisters sketch = new HllRegisters(lgK);
        if (mode != DENSE) {
            check(bytes.remaining() % Integer.BYTES == 0);
            while (bytes.hasRemaining()) {
                sketch.add(bytes.getInt());
            }
            return sketch;
        }
        check(bytes.get(7) == (HLL_8 | DENSE) && bytes.remaining() == 1 << lgK);
        sketch.makeDense();
        for (int address = 0; bytes.hasRemaining(); address++) {
            sketch.add(bytes.get() << ADDRESS_BITS | address);
        }
        sketch.history = (bytes.get(5) & OUT_OF_ORDER_FLAG) != 0 ? Double.NaN : bytes.getDouble(Long.BYTES);
        return sketch;
    }

    private static void check(boolean condition) {
        if (!condition) {
            throw INVALID_BYTES.error("The binary value is not a sketch that hll_sketch_agg has made.");
        }
    }

    private void add(int coupon) {
        int rank = coupon >>> ADDRESS_BITS;
        if (registers != null) {
            int address = coupon & (registers.length - 1);
            if (rank > registers[address]) {
                history += registers.length / inverses;
                inverses += Math.scalb(1.0, -rank) - Math.scalb(1.0, -registers[address]);
                registers[address] = (byte) rank;
            }
        } else if (rank > 0 && insert(coupons, coupon)) {
            count++;
            if (coupons.length == LIST_SIZE ? count == LIST_SIZE : 4 * count > 3 * coupons.length) {
                grow();
            }
        }
    }

    private static boolean insert(int[] table, int coupon) {
        boolean isList = table.length == LIST_SIZE;
        int stride = isList ? 1 : (coupon & ADDRESS) / table.length | 1;
        int slot = isList ? 0 : coupon & (table.length - 1);
        while (table[slot] != 0 && table[slot] != coupon) {
            slot = (slot + stride) & (table.length - 1);
        }
        boolean isNew = table[slot] == 0;
        table[slot] = coupon;
        return isNew;
    }

    private void grow() {
        int size = Math.max(FIRST_SET_SIZE, 2 * coupons.length);
        if (size > 1 << (lgK - 3)) {
            makeDense();
            return;
        }
        int[] table = new int[size];
        Arrays.stream(coupons).filter(coupon -> coupon != 0).forEach(coupon -> insert(table, coupon));
        coupons = table;
    }

    private void makeDense() {
        if (registers == null) {
            double estimate = estimate();
            registers = new byte[1 << lgK];
            inverses = 1 << lgK;
            Arrays.stream(coupons).forEach(this::add);
            coupons = new int[0];
            history = estimate;
        }
    }
}
