package dev.mullion.stream.runtime.stored;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.stream.runtime.object.ProgramClasses;
import java.io.ObjectStreamClass;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link ObjectWriter} wrote. A class that is missing or has other fields now is refused. */
public final class ObjectReader {
    final ProgramClasses classes;

    /** For {@link SerializedForm}, by the number of their label. */
    final Map<Integer, ObjectStreamClass> descriptors = new HashMap<>();

    private final String[] labels;
    private final @Nullable Form[] forms;
    private final List<@Nullable Object> met = new ArrayList<>();
    private ByteBuffer in;

    public ObjectReader(Bytes table, ProgramClasses classes) {
        this.classes = classes;
        in = bufferOf(table);
        labels = new String[readLength()];
        forms = new Form[labels.length];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = readString();
        }
    }

    /** Goes on with other bytes that were written with the same labels. */
    public void moveTo(Bytes bytes) {
        in = bufferOf(bytes);
    }

    public boolean hasMore() {
        return in.hasRemaining();
    }

    public int readCount() {
        return Math.toIntExact(readBits());
    }

    /** The number of parts that follow. Each takes a byte at least, so no room is made for more than are there. */
    int readLength() {
        int length = readCount();
        StateForm.require(length >= 0 && length <= in.remaining(), "it ends before its values do");
        return length;
    }

    public long readLong() {
        long bits = readBits();
        return (bits >>> 1) ^ -(bits & 1);
    }

    int readInt() {
        return Math.toIntExact(readLong());
    }

    double readDouble() {
        return Double.longBitsToDouble(Long.reverseBytes(readBits()));
    }

    String readString() {
        char[] chars = new char[readLength()];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) readBits();
        }
        return new String(chars);
    }

    byte[] readBytes() {
        byte[] bytes = new byte[readLength()];
        in.get(bytes);
        return bytes;
    }

    public String readLabel() {
        return label(readCount());
    }

    String label(int number) {
        return labels[number];
    }

    public @Nullable Object readNullable() {
        met.clear();
        try {
            return readPart();
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException("its objects are nested too deeply, or a set holds itself", e);
        }
    }

    @SuppressWarnings("NullAway") // A null goes back to the program as it came from there.
    public Object readObject() {
        return readNullable();
    }

    public void readEach(Collection<Object> values) {
        for (int left = readCount(); left > 0; left--) {
            values.add(readObject());
        }
    }

    public @Nullable Object readPart() {
        int number = readCount();
        if (number == ObjectWriter.NULL) {
            return null;
        }
        if (number == ObjectWriter.MET_BEFORE) {
            return requireNonNull(met.get(readCount()), "an object is needed to make itself");
        }
        Form form = formOf(number - ObjectWriter.FIRST_LABEL);
        if (!form.hasIdentity()) {
            return form.maker().apply(this);
        }
        int place = met.size();
        met.add(null);
        Object object = form.maker().apply(this);
        met.set(place, object);
        form.filler().accept(object, this);
        return object;
    }

    private Form formOf(int label) {
        Form form = forms[label];
        if (form == null) {
            form = Forms.labelled(labels[label], classes);
            forms[label] = form;
        }
        return form;
    }

    private long readBits() {
        long bits = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            bits |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return bits;
            }
        }
    }

    private static ByteBuffer bufferOf(Bytes bytes) {
        return ByteBuffer.wrap(bytes.array(), bytes.start(), bytes.length());
    }
}
