package dev.mullion.stream.runtime.stored;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.stream.runtime.object.ProgramClasses;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Objects as bytes that can be read alone, since each has its labels: their length in four bytes, they, and the object. */
public final class ObjectBytes {
    private final ProgramClasses classes;

    /** The next object mostly has the same labels, whose classes then need no second look. */
    private @Nullable ObjectReader reader;

    private byte[] labels = {};

    public ObjectBytes(ProgramClasses classes) {
        this.classes = classes;
    }

    /** {@code owner} is named if the value cannot be stored. */
    public static byte[] write(Object value, String owner) {
        BytesBuilder parts = new BytesBuilder(1, 64);
        ObjectWriter writer = new ObjectWriter(parts);
        try {
            writer.writeObject(value);
        } catch (ObjectWriter.NotStorable e) {
            throw e.in(owner);
        }
        parts.endRow();
        Bytes object = parts.get(0);
        Bytes table = writer.labels().get(0);
        return ByteBuffer.allocate(Integer.BYTES + table.length() + object.length())
                .putInt(table.length())
                .put(table.array(), table.start(), table.length())
                .put(object.array(), object.start(), object.length())
                .array();
    }

    public Object read(Bytes bytes) {
        int start = bytes.start() + Integer.BYTES;
        int end = start + ByteBuffer.wrap(bytes.array()).getInt(bytes.start());
        if (reader == null || !Arrays.equals(labels, 0, labels.length, bytes.array(), start, end)) {
            labels = Arrays.copyOfRange(bytes.array(), start, end);
            reader = new ObjectReader(new Bytes(labels, 0, labels.length), classes);
        }
        reader.moveTo(new Bytes(bytes.array(), end, bytes.end()));
        return reader.readObject();
    }
}
