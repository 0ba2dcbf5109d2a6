package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * The byte form of a batch, in which state is stored. All numbers are little-endian: the rows, the columns, and then
 * for each column its layout, its null flags if it has any, and its values, flat. Batches on their way to another process
 * also keep constants and dictionaries.
 */
public final class BatchBytes {
    /** A layout's position here is its tag in stored bytes, so new ones go at the end. */
    private static final List<Layout> TAGS = List.of(
            Layout.BOOLEAN,
            Layout.INT,
            Layout.LONG,
            Layout.DOUBLE,
            Layout.INT128,
            Layout.BYTES,
            Layout.STRUCT,
            Layout.ARRAY);

    /** Tags in the place of a layout's, which only {@link #writeEncoded} writes. */
    private static final byte CONSTANT = -1;

    private static final byte DICTIONARY = -2;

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

    /** Reads either form. */
    public static Batch read(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int size = in.getInt();
        return new Batch(size, readColumns(in, size).toArray(new Vector[0]));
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
        for (int shift = 0; (entries - 1L) >> shift > 0; shift += Byte.SIZE) {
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

    private static List<Vector> readColumns(ByteBuffer in, int size) {
        List<Vector> columns = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            columns.add(readColumn(in, size));
        }
        return columns;
    }

    private static Vector readColumn(ByteBuffer in, int size) {
        if (in.get(in.position()) >= 0) {
            return read(in, size);
        }
        if (in.get() == CONSTANT) {
            return new ConstantVector(read(in, 1), size);
        }
        FlatVector dictionary = read(in, in.getInt());
        int[] ids = new int[size];
        byte[] bytes = new byte[size];
        for (int shift = 0; (dictionary.size() - 1L) >> shift > 0; shift += Byte.SIZE) {
            in.get(bytes);
            for (int row = 0; row < size; row++) {
                ids[row] |= (bytes[row] & 0xFF) << shift;
            }
        }
        return new DictionaryVector(size, dictionary, ids);
    }

    private static FlatVector read(ByteBuffer in, int size) {
        Layout layout = TAGS.get(in.get());
        boolean[] nulls = in.get() == 0 ? null : readFlags(in, size);
        return switch (layout) {
            case BOOLEAN -> new BooleanVector(size, readFlags(in, size), nulls);
            case INT -> new IntVector(size, readInts(in, size), nulls);
            case LONG -> new LongVector(size, readLongs(in, size), nulls);
            case DOUBLE -> {
                double[] values = new double[size];
                consume(in, 8 * size).asDoubleBuffer().get(values);
                yield new DoubleVector(size, values, nulls);
            }
            case INT128 -> new Int128Vector(size, readLongs(in, size), readLongs(in, size), nulls);
            case BYTES -> {
                int[] offsets = readInts(in, size + 1);
                byte[] data = new byte[offsets[size]];
                in.get(data);
                yield new BytesVector(size, data, offsets, nulls);
            }
            case STRUCT -> new StructVector(size, readColumns(in, size), nulls);
            case OBJECT -> throw new IllegalArgumentException("objects have no byte form");
            case ARRAY -> {
                int[] offsets = readInts(in, size + 1);
                yield new ArrayVector(size, read(in, offsets[size]), offsets, nulls);
            }
        };
    }

    private static boolean[] readFlags(ByteBuffer in, int size) {
        boolean[] flags = new boolean[size];
        for (int row = 0; row < size; row++) {
            flags[row] = in.get() != 0;
        }
        return flags;
    }

    private static int[] readInts(ByteBuffer in, int size) {
        int[] values = new int[size];
        consume(in, 4 * size).asIntBuffer().get(values);
        return values;
    }

    private static long[] readLongs(ByteBuffer in, int size) {
        long[] values = new long[size];
        consume(in, 8 * size).asLongBuffer().get(values);
        return values;
    }

    private static ByteBuffer consume(ByteBuffer in, int length) {
        ByteBuffer part = in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN);
        in.position(in.position() + length);
        return part;
    }
}
