package dev.mullion.formats.parquet.write;

import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.Type;

/** Collects {@link Leaf#stored} values in Parquet's plain encoding. */
final class PlainEncoder {
    final BytesBuilder out = new BytesBuilder(0, 0);

    private final boolean hasLengths;

    /** How many bits of the last byte hold booleans. */
    private int usedBits;

    PlainEncoder(Leaf leaf) {
        hasLengths = leaf.physical() == Type.BYTE_ARRAY;
    }

    void add(FlatVector values) {
        int count = values.size();
        switch (values) {
            case IntVector ints -> room(count * Integer.BYTES).asIntBuffer().put(ints.values(), 0, count);
            case LongVector longs -> room(count * Long.BYTES).asLongBuffer().put(longs.values(), 0, count);
            case BooleanVector booleans -> addBits(booleans.values(), count);
            case BytesVector bytes when hasLengths -> addWithLengths(bytes.data(), bytes.offsets(), count);
            case BytesVector bytes -> out.append(bytes.data(), bytes.offsets()[0], bytes.offsets()[count]);
            default -> throw new IllegalStateException("not a stored form: " + values.layout());
        }
    }

    void clear() {
        out.advanceTo(0);
        usedBits = 0;
    }

    private ByteBuffer room(int length) {
        ByteBuffer room = ByteBuffer.wrap(out.reserve(length), out.position(), length);
        out.advanceTo(out.position() + length);
        return room.order(ByteOrder.LITTLE_ENDIAN);
    }

    private void addBits(boolean[] values, int count) {
        byte[] bytes = out.reserve(count / Byte.SIZE + 1);
        int end = out.position();
        int used = usedBits;
        int bits = used == 0 ? 0 : bytes[--end];
        for (int row = 0; row < count; row++) {
            bits |= (values[row] ? 1 : 0) << used;
            if (++used == Byte.SIZE) {
                bytes[end++] = (byte) bits;
                bits = 0;
                used = 0;
            }
        }
        if (used > 0) {
            bytes[end++] = (byte) bits;
        }
        usedBits = used;
        out.advanceTo(end);
    }

    private void addWithLengths(byte[] data, int[] offsets, int count) {
        byte[] bytes = out.reserve((long) count * Integer.BYTES + offsets[count] - offsets[0]);
        int end = out.position();
        for (int row = 0; row < count; row++) {
            int length = offsets[row + 1] - offsets[row];
            RunEncoder.INTS.set(bytes, end, length);
            System.arraycopy(data, offsets[row], bytes, end + Integer.BYTES, length);
            end += Integer.BYTES + length;
        }
        out.advanceTo(end);
    }
}
