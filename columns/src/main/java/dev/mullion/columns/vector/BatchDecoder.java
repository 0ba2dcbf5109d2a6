package dev.mullion.columns.vector;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads the form that {@link BatchBytes} writes. It believes no count until it has seen the bytes for it. */
final class BatchDecoder {
    private static final int MAX_DEPTH = 1000;

    private final ByteBuffer in;

    BatchDecoder(byte[] bytes) {
        in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    Batch batch() {
        int size = count();
        List<Vector> columns = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            columns.add(column(size));
        }
        require(!in.hasRemaining(), "bytes follow its last column");
        return new Batch(size, columns.toArray(new Vector[0]));
    }

    private Vector column(int size) {
        byte tag = take(1).get();
        return switch (tag) {
            case BatchBytes.CONSTANT -> new ConstantVector(flat(1, 0), size);
            case BatchBytes.DICTIONARY -> dictionary(size);
            default -> flat(tag, size, 0);
        };
    }

    private Vector dictionary(int size) {
        FlatVector entries = flat(count(), 0);
        require(size == 0 || entries.size() > 0, "a dictionary is empty");
        if (entries.size() == 1) {
            return new ConstantVector(entries, size);
        }
        int width = BatchBytes.idWidth(entries.size());
        ByteBuffer planes = take((long) width * size);
        int[] ids = new int[size];
        byte[] bytes = new byte[size];
        for (int shift = 0; shift < width * Byte.SIZE; shift += Byte.SIZE) {
            planes.get(bytes);
            for (int row = 0; row < size; row++) {
                ids[row] |= (bytes[row] & 0xFF) << shift;
            }
        }
        require(Rows.allBelow(ids, entries.size()), "a value is missing from its dictionary");
        return new DictionaryVector(size, entries, ids);
    }

    private FlatVector flat(int size, int depth) {
        return flat(take(1).get(), size, depth);
    }

    private FlatVector flat(byte tag, int size, int depth) {
        require(tag >= 0 && tag < BatchBytes.TAGS.size() && depth <= MAX_DEPTH, "a column has no known layout");
        boolean[] nulls = take(1).get() == 0 ? null : flags(size);
        return switch (BatchBytes.TAGS.get(tag)) {
            case BOOLEAN -> new BooleanVector(size, flags(size), nulls);
            case INT -> new IntVector(size, ints(size), nulls);
            case LONG -> new LongVector(size, longs(size), nulls);
            case DOUBLE -> new DoubleVector(size, doubles(size), nulls);
            case INT128 -> new Int128Vector(size, longs(size), longs(size), nulls);
            case BYTES -> {
                int[] offsets = offsets(size);
                yield new BytesVector(size, bytes(offsets[size]), offsets, nulls);
            }
            case STRUCT -> {
                List<Vector> fields = new ArrayList<>();
                for (int left = count(); left > 0; left--) {
                    fields.add(flat(size, depth + 1));
                }
                yield new StructVector(size, fields, nulls);
            }
            case ARRAY -> {
                int[] offsets = offsets(size);
                yield new ArrayVector(size, flat(offsets[size], depth + 1), offsets, nulls);
            }
            case OBJECT -> throw new IllegalStateException("objects have no tag");
        };
    }

    private int count() {
        int count = take(Integer.BYTES).getInt();
        require(count >= 0, "a count is negative");
        return count;
    }

    private int[] offsets(int size) {
        int[] offsets = ints(size + 1L);
        int signs = 0;
        for (int row = 0; row < size; row++) {
            signs |= offsets[row + 1] | (offsets[row + 1] - offsets[row]);
        }
        require(offsets[0] == 0 && signs >= 0, "offsets fall");
        return offsets;
    }

    private boolean[] flags(int size) {
        ByteBuffer part = take(size);
        boolean[] flags = new boolean[size];
        for (int row = 0; row < size; row++) {
            flags[row] = part.get(row) != 0;
        }
        return flags;
    }

    private byte[] bytes(int size) {
        ByteBuffer part = take(size);
        byte[] values = new byte[size];
        part.get(values);
        return values;
    }

    private int[] ints(long size) {
        ByteBuffer part = take(Integer.BYTES * size);
        int[] values = new int[(int) size];
        part.asIntBuffer().get(values);
        return values;
    }

    private long[] longs(int size) {
        ByteBuffer part = take((long) Long.BYTES * size);
        long[] values = new long[size];
        part.asLongBuffer().get(values);
        return values;
    }

    private double[] doubles(int size) {
        ByteBuffer part = take((long) Double.BYTES * size);
        double[] values = new double[size];
        part.asDoubleBuffer().get(values);
        return values;
    }

    private ByteBuffer take(long length) {
        require(length <= in.remaining(), "it ends before its values do");
        ByteBuffer part = in.slice(in.position(), (int) length).order(ByteOrder.LITTLE_ENDIAN);
        in.position(in.position() + (int) length);
        return part;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException("a batch is malformed: " + otherwise);
        }
    }
}
