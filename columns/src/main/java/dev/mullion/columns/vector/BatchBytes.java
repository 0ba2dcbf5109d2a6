package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * The byte form of a batch, in which state is stored. All numbers are little-endian: the rows, the columns, and then
 * for each column its layout, its null flags if it has any, and its values, flat. Batches on their way to another process
 * also keep constants and dictionaries.
 */
public final class BatchBytes {
    /** A layout's position here is its tag in stored bytes, so new ones go at the end. */
    static final List<Layout> TAGS = List.of(
            Layout.BOOLEAN,
            Layout.INT,
            Layout.LONG,
            Layout.DOUBLE,
            Layout.INT128,
            Layout.BYTES,
            Layout.STRUCT,
            Layout.ARRAY);

    /** Tags in the place of a layout's, which only {@link #writeEncoded} writes. */
    static final byte CONSTANT = -1;

    static final byte DICTIONARY = -2;

    private BatchBytes() {}

    public static byte[] write(Batch batch) {
        BytesBuilder out = new BytesBuilder(1);
        claim(out, Integer.BYTES).putInt(batch.size());
        writeColumns(List.of(batch.columns()), out);
        out.endRow();
        return out.get(0).toArray();
    }

    /** As {@link #write}, but a constant is written once, and so is each dictionary entry that the rows use. */
    public static byte[] writeEncoded(Batch batch) {
        BytesBuilder out = new BytesBuilder(1);
        claim(out, 2 * Integer.BYTES).putInt(batch.size()).putInt(batch.width());
        for (Vector column : batch.columns()) {
            switch (column instanceof DictionaryVector encoded ? UsedEntries.of(encoded) : column) {
                case FlatVector flat -> write(flat, out);
                case ConstantVector constant -> {
                    out.append(CONSTANT);
                    write(constant.value(), out);
                }
                case DictionaryVector encoded -> writeDictionary(encoded, out);
            }
        }
        out.endRow();
        return out.get(0).toArray();
    }

    /**
     * Reads either form.
     *
     * @throws IllegalArgumentException if the bytes are neither
     */
    public static Batch read(byte[] bytes) {
        return new BatchDecoder(bytes).batch();
    }

    /** The bytes that a position among so many dictionary entries takes. */
    static int idWidth(int entries) {
        return Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, entries - 1)), Byte.SIZE);
    }

    private static void writeColumns(List<? extends Vector> columns, BytesBuilder out) {
        claim(out, Integer.BYTES).putInt(columns.size());
        for (Vector column : columns) {
            write(column.flatten(), out);
        }
    }

    private static void write(FlatVector vector, BytesBuilder out) {
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        out.append((byte) TAGS.indexOf(vector.layout()));
        out.append((byte) (nulls == null ? 0 : 1));
        if (nulls != null) {
            writeFlags(nulls, size, out);
        }
        switch (vector) {
            case BooleanVector booleans -> writeFlags(booleans.values(), size, out);
            case IntVector ints -> claim(out, 4L * size).asIntBuffer().put(ints.values(), 0, size);
            case LongVector longs -> claim(out, 8L * size).asLongBuffer().put(longs.values(), 0, size);
            case DoubleVector doubles -> claim(out, 8L * size).asDoubleBuffer().put(doubles.values(), 0, size);
            case Int128Vector wide ->
                claim(out, 16L * size).asLongBuffer().put(wide.highs(), 0, size).put(wide.lows(), 0, size);
            case BytesVector bytes -> {
                writeOffsets(bytes.offsets(), size, out);
                out.append(bytes.data(), bytes.offsets()[0], bytes.offsets()[size]);
            }
            case StructVector struct -> writeColumns(struct.fields(), out);
            case ObjectVector objects -> throw new IllegalArgumentException("objects have no byte form");
            case ArrayVector array -> {
                writeOffsets(array.offsets(), size, out);
                write(array.usedElements().flatten(), out);
            }
        }
    }

    private static void writeDictionary(DictionaryVector vector, BytesBuilder out) {
        int entries = vector.dictionary().size();
        int[] ids = vector.ids();
        out.append(DICTIONARY);
        claim(out, Integer.BYTES).putInt(entries);
        write(vector.dictionary(), out);
        // The low bytes of all the ids come first, and higher ones only as far as the entries need them.
        for (int shift = 0; shift < idWidth(entries) * Byte.SIZE; shift += Byte.SIZE) {
            byte[] bytes = out.reserve(vector.size());
            int start = out.position();
            for (int row = 0; row < vector.size(); row++) {
                bytes[start + row] = (byte) (ids[row] >> shift);
            }
            out.advanceTo(start + vector.size());
        }
    }

    private static void writeFlags(boolean[] flags, int size, BytesBuilder out) {
        for (int row = 0; row < size; row++) {
            out.append((byte) (flags[row] ? 1 : 0));
        }
    }

    private static void writeOffsets(int[] offsets, int size, BytesBuilder out) {
        ByteBuffer buffer = claim(out, 4L * (size + 1));
        for (int row = 0; row <= size; row++) {
            buffer.putInt(offsets[row] - offsets[0]);
        }
    }

    /** The next {@code length} bytes of the output, to be filled. */
    private static ByteBuffer claim(BytesBuilder out, long length) {
        ByteBuffer buffer = ByteBuffer.wrap(out.reserve(length), out.position(), (int) length);
        out.advanceTo(buffer.limit());
        return buffer.order(ByteOrder.LITTLE_ENDIAN);
    }
}
