package dev.mullion.python.arrow;

import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.arrow.flatbuf.FieldNode;
import org.jspecify.annotations.Nullable;

/** A field of a stream, and how its values are read. What all types share is here: the length and the nulls. */
record ColumnReader(Field field, Decoder decoder) {
    /** A field in one record batch. */
    interface Column {
        Vector read(int from, int count);
    }

    /** Takes the buffers that follow the validity bits. */
    interface Decoder {
        Stored open(Body body);
    }

    /** Copies values out of their buffers. It checks that they are there before it allocates. */
    interface Stored {
        Vector read(int from, int count, boolean @Nullable [] nulls);
    }

    /** The null type has no buffers. */
    static final Decoder NO_VALUES = body -> (from, count, nulls) -> Values.constant(ScalarType.NULL, null, count);

    Column open(Body body) {
        FieldNode node = body.nextNode();
        long length = node.length();
        ByteBuffer validity = decoder == NO_VALUES ? null : body.nextBuffer();
        Stored stored = decoder.open(body);
        return (from, count) -> {
            Objects.checkFromIndexSize(from, count, length);
            boolean[] nulls = validity == null || node.nullCount() == 0
                    ? null
                    : Nulls.ifAny(bits(validity, from, count, 0), count);
            return stored.read(from, count, nulls);
        };
    }

    /** Which bits equal {@code wanted}. */
    static boolean[] bits(ByteBuffer bits, int from, int count, int wanted) {
        Objects.checkFromIndexSize(from, count, 8L * bits.limit());
        boolean[] flags = new boolean[count];
        for (int i = 0; i < count; i++) {
            int bit = from + i;
            flags[i] = ((bits.get(bit >>> 3) >> (bit & 7)) & 1) == wanted;
        }
        return flags;
    }
}
