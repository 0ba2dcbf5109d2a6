package dev.mullion.python.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.DoubleVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Int128Vector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.ObjectVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.formats.variant.Variants;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/** The buffers of a record batch. It measures them all first, so that each value is copied once. */
final class BodyWriter {
    private static final long NANOS_PER_MICRO = 1000;

    private record Node(int rows, int nulls) {}

    /** A buffer, and what writes it from the position of its argument. */
    private record Part(long offset, long length, Consumer<ByteBuffer> writer) {}

    private final List<Node> nodes = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private long length;

    long length() {
        return length;
    }

    void add(DataType type, FlatVector vector) {
        int size = vector.size();
        if (type == ScalarType.NULL) {
            nodes.add(new Node(size, size));
            return;
        }
        if (type == ScalarType.VARIANT) {
            add(Variants.PARTS, Variants.split((BytesVector) vector));
            return;
        }
        validity(vector);
        switch (vector) {
            case BooleanVector booleans -> bits(booleans.values(), size, 0);
            case IntVector ints -> ints(type, ints.values(), size);
            case LongVector longs -> longs(type, longs.values(), size);
            case DoubleVector doubles -> doubles(type, doubles.values(), size);
            case Int128Vector wide -> wide(type, wide);
            case BytesVector bytes -> {
                int start = bytes.offsets()[0];
                int count = bytes.offsets()[size] - start;
                offsets(bytes.offsets(), size);
                part(count, out -> out.put(bytes.data(), start, count));
            }
            case StructVector struct -> {
                for (int i = 0; i < struct.fields().size(); i++) {
                    add(
                            ((StructType) type).fields().get(i).type(),
                            struct.fields().get(i));
                }
            }
            case ArrayVector array -> array(type, array);
            case ObjectVector objects -> throw new IllegalArgumentException("objects have no SQL type");
        }
    }

    /** Writes the table that says where the buffers are. */
    int describe(FlatBufferBuilder out, int rows) {
        RecordBatch.startNodesVector(out, nodes.size());
        nodes.reversed().forEach(node -> FieldNode.createFieldNode(out, node.rows, node.nulls));
        int nodeList = out.endVector();
        RecordBatch.startBuffersVector(out, parts.size());
        parts.reversed().forEach(part -> Buffer.createBuffer(out, part.offset, part.length));
        return RecordBatch.createRecordBatch(out, rows, nodeList, out.endVector(), 0, 0);
    }

    void copyTo(ByteBuffer out) {
        int start = out.position();
        for (Part part : parts) {
            part.writer.accept(out.position(start + (int) part.offset));
        }
        out.position(start + (int) length);
    }

    private void part(long bytes, Consumer<ByteBuffer> writer) {
        parts.add(new Part(length, bytes, writer));
        length += StreamWriter.padded(bytes);
    }

    private void validity(FlatVector vector) {
        boolean[] nulls = vector.nulls();
        int count = 0;
        for (int row = 0; nulls != null && row < vector.size(); row++) {
            count += nulls[row] ? 1 : 0;
        }
        nodes.add(new Node(vector.size(), count));
        if (nulls == null || count == 0) {
            part(0, out -> {});
        } else {
            bits(nulls, vector.size(), 0xFF);
        }
    }

    private void bits(boolean[] flags, int size, int flip) {
        part((size + 7L) / 8, out -> {
            for (int first = 0; first < size; first += 8) {
                int bits = 0;
                for (int i = 0; i < Math.min(8, size - first); i++) {
                    bits |= (flags[first + i] ? 1 : 0) << i;
                }
                out.put((byte) (bits ^ flip));
            }
        });
    }

    private void ints(DataType type, int[] values, int size) {
        if (type == ScalarType.TINYINT) {
            part(size, out -> {
                for (int row = 0; row < size; row++) {
                    out.put((byte) values[row]);
                }
            });
        } else if (type == ScalarType.SMALLINT) {
            part(2L * size, out -> {
                for (int row = 0; row < size; row++) {
                    out.putShort((short) values[row]);
                }
            });
        } else {
            part(4L * size, out -> out.asIntBuffer().put(values, 0, size));
        }
    }

    private void longs(DataType type, long[] values, int size) {
        if (type instanceof DecimalType) {
            part(16L * size, out -> {
                for (int row = 0; row < size; row++) {
                    out.putLong(values[row]).putLong(values[row] >> 63);
                }
            });
        } else {
            part(8L * size, out -> out.asLongBuffer().put(values, 0, size));
        }
    }

    private void doubles(DataType type, double[] values, int size) {
        if (type == ScalarType.FLOAT) {
            part(4L * size, out -> {
                for (int row = 0; row < size; row++) {
                    out.putFloat((float) values[row]);
                }
            });
        } else {
            part(8L * size, out -> out.asDoubleBuffer().put(values, 0, size));
        }
    }

    private void wide(DataType type, Int128Vector vector) {
        long[] highs = vector.highs();
        long[] lows = vector.lows();
        part(16L * vector.size(), out -> {
            for (int row = 0; row < vector.size(); row++) {
                if (type instanceof DecimalType) {
                    out.putLong(lows[row]).putLong(highs[row]);
                } else {
                    out.putInt((int) (highs[row] >> 32)).putInt((int) highs[row]);
                    out.putLong(vector.isNull(row) ? 0 : nanos(lows[row]));
                }
            }
        });
    }

    private static long nanos(long micros) {
        if (micros > Long.MAX_VALUE / NANOS_PER_MICRO || micros < Long.MIN_VALUE / NANOS_PER_MICRO) {
            throw ArrowErrors.outOfRange("interval", "Arrow's nanoseconds");
        }
        return micros * NANOS_PER_MICRO;
    }

    private void offsets(int[] offsets, int size) {
        int start = offsets[0];
        part(4L * (size + 1), out -> {
            if (start == 0) {
                out.asIntBuffer().put(offsets, 0, size + 1);
                return;
            }
            for (int row = 0; row <= size; row++) {
                out.putInt(offsets[row] - start);
            }
        });
    }

    private void array(DataType type, ArrayVector array) {
        int start = array.offsets()[0];
        offsets(array.offsets(), array.size());
        FlatVector elements = array.elements()
                .slice(start, array.offsets()[array.size()] - start)
                .flatten();
        if (type instanceof MapType map) {
            // A null map may keep entries with null keys, and Arrow allows none anywhere.
            List<FlatVector> entry = ((StructVector) elements).fields();
            add(
                    map.entry(),
                    new StructVector(elements.size(), List.of(entry.get(0).withNulls(null), entry.get(1)), null));
        } else {
            add(((ArrayType) type).element(), elements);
        }
    }
}
