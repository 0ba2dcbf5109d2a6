package dev.mullion.formats.variant;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.Int128;
import dev.mullion.formats.SizeLimit;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes one VARIANT after another, on one thread, laid out as by Parquet's {@code VariantBuilder}. That one
 * allocates a kilobyte for each value and each part of it, where this one keeps its buffer and its keys.
 */
public final class VariantEncoder {
    // The lowest two bits of a value's first byte.
    static final int PRIMITIVE = 0;
    static final int SHORT_STRING = 1;
    static final int OBJECT = 2;
    static final int ARRAY = 3;

    static final int VERSION = 1;
    private static final int LONGEST_SHORT_STRING = 63;
    private static final int MOST_PARTS_OF_SMALL = 255;
    private static final int MOST_KEPT_KEYS = 4096;
    private static final int PART_BYTES = 40;
    private static final SizeLimit OPEN_PARTS = new SizeLimit(Long.MAX_VALUE, 4);
    private static final long MOST_OPEN_PARTS = OPEN_PARTS.bytes() / PART_BYTES;
    private static final Comparator<Part> BY_NAME = Comparator.comparing(part -> part.key.name);
    private static final Key NO_KEY = new Key("");

    /** The types of primitives in the order of their numbers, with the bytes that follow the first. Texts add their length. */
    enum Primitive {
        NULL(0),
        TRUE(0),
        FALSE(0),
        BYTE(1),
        SHORT(2),
        INT(4),
        LONG(8),
        DOUBLE(8),
        DECIMAL4(5),
        DECIMAL8(9),
        DECIMAL16(17),
        DATE(4),
        TIMESTAMP(8),
        TIMESTAMP_NTZ(8),
        FLOAT(4),
        BINARY(4),
        STRING(4),
        TIME(8),
        NANOS(8),
        NANOS_NTZ(8),
        UUID(16);

        private static final List<Primitive> BY_NUMBER = List.of(values());
        final int width;

        Primitive(int width) {
            this.width = width;
        }

        static @Nullable Primitive numbered(int number) {
            return number < BY_NUMBER.size() ? BY_NUMBER.get(number) : null;
        }

        boolean isText() {
            return this == STRING || this == BINARY;
        }
    }

    private static final class Key {
        final String name;
        final Bytes utf8;
        /** Its place in the current value's dictionary, or -1. */
        int id = -1;
        /** Its last use in an object that is still open. */
        @Nullable
        Part open;

        Key(String name) {
            this.name = name;
            utf8 = Bytes.of(name);
        }
    }

    /** An element or a field of an open container, with its place among the parts and the key's use in an outer object. */
    private static final class Part {
        final int index;
        final Key key;
        final @Nullable Part outer;
        int start;
        int end;

        Part(int index, Key key) {
            this.index = index;
            this.key = key;
            outer = key.open;
        }
    }

    /** An array or an object that has been started. */
    public final class Container {
        private final int start = value.position();
        private final int firstPart = parts.size();
        private @Nullable Part current;

        /** Ends the current part here. */
        private void turnTo(@Nullable Part next) {
            if (current != null) {
                current.end = value.position();
            }
            if (next != null) {
                next.start = value.position();
            }
            current = next;
        }
    }

    private final BytesBuilder value = new BytesBuilder(0, 256);
    private final Map<String, Key> keys = new HashMap<>();
    private final List<Key> dictionary = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();

    /** Appends what {@code writing} writes here to the current row, as {@link Variants} stores it. If that fails, nothing is appended. */
    public void encode(Runnable writing, BytesBuilder out) {
        for (Key key : dictionary) {
            key.id = -1;
            key.open = null;
        }
        dictionary.clear();
        parts.clear();
        value.advanceTo(0);
        if (keys.size() > MOST_KEPT_KEYS) {
            keys.clear();
        }
        writing.run();
        appendMetadata(out);
        out.append(value.reserve(0), 0, value.position());
    }

    public void writeNull() {
        write(Primitive.NULL, 0);
    }

    public void writeBoolean(boolean truth) {
        write(truth ? Primitive.TRUE : Primitive.FALSE, 0);
    }

    /** In as few bytes as hold it. */
    public void writeWhole(long whole) {
        Primitive narrow =
                whole == (byte) whole ? Primitive.BYTE : whole == (short) whole ? Primitive.SHORT : Primitive.INT;
        write(whole == (int) whole ? narrow : Primitive.LONG, whole);
    }

    public void writeDouble(double number) {
        write(Primitive.DOUBLE, Double.doubleToLongBits(number));
    }

    public void writeDecimal(BigDecimal decimal) {
        int digits = Math.max(decimal.precision(), decimal.scale());
        Primitive type = digits <= 9 ? Primitive.DECIMAL4 : digits <= 18 ? Primitive.DECIMAL8 : Primitive.DECIMAL16;
        Int128 unscaled = Int128.of(decimal.unscaledValue());
        writeType(type);
        value.append((byte) decimal.scale());
        append(unscaled.low(), Math.min(type.width - 1, Long.BYTES), value);
        append(unscaled.high(), type == Primitive.DECIMAL16 ? Long.BYTES : 0, value);
    }

    public void writeString(Bytes text) {
        if (text.length() <= LONGEST_SHORT_STRING) {
            value.append((byte) (text.length() << 2 | SHORT_STRING));
        } else {
            write(Primitive.STRING, text.length());
        }
        value.append(text);
    }

    void writeBinary(byte[] binary) {
        write(Primitive.BINARY, binary.length);
        value.append(binary, 0, binary.length);
    }

    void write(Primitive type, long bits) {
        writeType(type);
        append(bits, type.width, value);
    }

    /** Copies the scalar at the start of the buffer, whose type is known to exist. */
    void copyScalar(ByteBuffer encoded) {
        ByteBuffer bytes = encoded.slice().order(ByteOrder.LITTLE_ENDIAN);
        int first = bytes.get(0) & 0xFF;
        long length = first >> 2;
        if ((first & 3) == PRIMITIVE) {
            Primitive type = Primitive.BY_NUMBER.get(first >> 2);
            length = type.width + (type.isText() ? Integer.toUnsignedLong(bytes.getInt(1)) : 0);
        }
        int size = 1 + (int) Objects.checkIndex(length, bytes.remaining());
        bytes.get(value.reserve(size), value.position(), size);
        value.advanceTo(value.position() + size);
    }

    /** Starts an array or an object. Each value in it comes after a call of {@link #element} or {@link #field}. */
    public Container start() {
        return new Container();
    }

    public void element(Container array) {
        if (parts.size() > MOST_OPEN_PARTS) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "A VARIANT has over %d elements, and their list may take at most %s.", MOST_OPEN_PARTS, OPEN_PARTS);
        }
        parts.add(new Part(parts.size(), NO_KEY));
        array.turnTo(parts.getLast());
    }

    /** False if the object has this key already. The later value then wins. */
    public boolean field(Container object, String name) {
        Key key = keys.computeIfAbsent(name, Key::new);
        if (key.id < 0) {
            key.id = dictionary.size();
            dictionary.add(key);
        }
        boolean isNew = key.open == null || key.open.index < object.firstPart;
        if (isNew) {
            key.open = new Part(parts.size(), key);
            parts.add(key.open);
        }
        object.turnTo(key.open);
        return isNew;
    }

    public void endArray(Container array) {
        end(array, 0);
    }

    public void endObject(Container object) {
        List<Part> fields = parts.subList(object.firstPart, parts.size());
        int lastId = 0;
        for (Part field : fields) {
            field.key.open = field.outer;
            lastId = Math.max(lastId, field.key.id);
        }
        fields.sort(BY_NAME);
        end(object, widthOf(lastId));
    }

    /** Writes the header and the parts in their order after all else, and moves that to the start. An array has no ids. */
    private void end(Container container, int idWidth) {
        container.turnTo(null);
        List<Part> own = parts.subList(container.firstPart, parts.size());
        int size = 0;
        for (Part part : own) {
            size += part.end - part.start;
        }
        int offsetWidth = widthOf(size);
        int large = own.size() > MOST_PARTS_OF_SMALL ? 1 : 0;
        int kind = idWidth == 0 ? large << 4 | ARRAY : large << 6 | (idWidth - 1) << 4 | OBJECT;
        int header = value.position();
        value.append((byte) (kind | (offsetWidth - 1) << 2));
        append(own.size(), large == 1 ? Integer.BYTES : 1, value);
        for (Part part : own) {
            append(part.key.id, idWidth, value);
        }
        int offset = 0;
        for (Part part : own) {
            append(offset, offsetWidth, value);
            offset += part.end - part.start;
        }
        append(size, offsetWidth, value);
        byte[] data = value.reserve(size);
        for (Part part : own) {
            value.append(data, part.start, part.end);
        }
        int length = value.position() - header;
        value.advanceTo(container.start);
        value.append(data, header, header + length);
        own.clear();
    }

    private void appendMetadata(BytesBuilder out) {
        int size = 0;
        for (Key key : dictionary) {
            size += key.utf8.length();
        }
        int width = widthOf(Math.max(size, dictionary.size()));
        append(Integer.reverseBytes(1 + (dictionary.size() + 2) * width + size), Integer.BYTES, out);
        out.append((byte) (VERSION | (width - 1) << 6));
        append(dictionary.size(), width, out);
        int offset = 0;
        for (Key key : dictionary) {
            append(offset, width, out);
            offset += key.utf8.length();
        }
        append(size, width, out);
        dictionary.forEach(key -> out.append(key.utf8));
    }

    @SuppressWarnings("EnumOrdinal") // The constants stand in the order of the format's numbers.
    private void writeType(Primitive type) {
        value.append((byte) (type.ordinal() << 2 | PRIMITIVE));
    }

    private static int widthOf(int largest) {
        return Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(largest | 1), Byte.SIZE);
    }

    /** The lowest bytes, from the least on. */
    private static void append(long number, int width, BytesBuilder out) {
        byte[] data = out.reserve(width);
        for (int i = 0; i < width; i++) {
            data[out.position() + i] = (byte) (number >> (Byte.SIZE * i));
        }
        out.advanceTo(out.position() + width);
    }
}
