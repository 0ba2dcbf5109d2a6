package dev.mullion.python.arrow;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.text.Utf8Check;
import dev.mullion.python.arrow.ColumnReader.Column;
import dev.mullion.python.arrow.ColumnReader.Decoder;
import dev.mullion.python.arrow.ColumnReader.Stored;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Decoders for strings, binary values and the types that have children. */
final class VariableWidth {
    private static final int VIEW_WIDTH = 16;
    private static final int LONGEST_INLINE_VIEW = 12;

    private VariableWidth() {}

    /** Offsets that count from {@code start}, so the first is 0. */
    private record Spans(int start, int[] offsets) {
        static Spans read(ByteBuffer buffer, int width, int from, int count) {
            if (count == 0) {
                return new Spans(0, new int[1]); // An empty field may have no offsets at all.
            }
            int[] offsets = FixedWidth.ints(FixedWidth.slice(buffer, width, from, count + 1), width, true, count + 1);
            int start = offsets[0];
            int previous = 0;
            for (int i = 0; i <= count; i++) {
                if (offsets[i] < previous) {
                    throw ArrowErrors.malformed("offsets fall");
                }
                previous = offsets[i];
                offsets[i] -= start;
            }
            return new Spans(start, offsets);
        }

        static Spans even(int width, int from, int count) {
            int[] offsets = new int[count + 1];
            Arrays.setAll(offsets, i -> Math.multiplyExact(i, width));
            return new Spans(Math.multiplyExact(from, width), offsets);
        }

        int length() {
            return offsets[offsets.length - 1];
        }
    }

    static Decoder bytes(int offsetWidth) {
        return body -> {
            ByteBuffer offsets = body.nextBuffer();
            ByteBuffer data = body.nextBuffer();
            return (from, count, nulls) -> {
                Spans spans = Spans.read(offsets, offsetWidth, from, count);
                return new BytesVector(count, copy(data.slice(spans.start, spans.length())), spans.offsets, nulls);
            };
        };
    }

    static Decoder fixedBytes(int width) {
        return FixedWidth.of(
                width,
                (in, count, nulls) -> new BytesVector(count, copy(in), Spans.even(width, 0, count).offsets, nulls));
    }

    /** Each value is its length, and then either its bytes or a prefix, a buffer's number and an offset. */
    static Decoder views() {
        return body -> {
            ByteBuffer all = body.nextBuffer();
            List<ByteBuffer> data = new ArrayList<>();
            for (long left = body.nextVariadicCount(); left > 0; left--) {
                data.add(body.nextBuffer());
            }
            return (from, count, nulls) -> {
                ByteBuffer views = FixedWidth.slice(all, VIEW_WIDTH, from, count);
                BytesBuilder values = new BytesBuilder(count);
                for (int row = 0, at = 0; row < count; row++, at += VIEW_WIDTH) {
                    int length = nulls != null && nulls[row] ? 0 : views.getInt(at);
                    ByteBuffer value = length <= LONGEST_INLINE_VIEW
                            ? views.slice(at + 4, length)
                            : data.get(views.getInt(at + 8)).slice(views.getInt(at + 12), length);
                    value.get(values.reserve(length), values.position(), length);
                    values.advanceTo(values.position() + length);
                    values.endRow();
                }
                return values.build(nulls);
            };
        };
    }

    /** Adds the check that the values are UTF-8. */
    static Decoder text(String field, Decoder bytes) {
        return body -> {
            Stored stored = bytes.open(body);
            return (from, count, nulls) -> {
                BytesVector strings = (BytesVector) stored.read(from, count, nulls);
                if (!isUtf8(strings)) {
                    throw ArrowErrors.invalidText(field);
                }
                return strings;
            };
        };
    }

    private static boolean isUtf8(BytesVector strings) {
        Utf8Check check = new Utf8Check();
        byte[] data = strings.data();
        int[] offsets = strings.offsets();
        int end = offsets[strings.size()];
        boolean validTogether = check.firstInvalid(data, 0, end) < 0;
        for (int row = 0; row < strings.size(); row++) {
            // Valid text stays valid unless it is cut inside a character. A null row may hold any bytes.
            boolean sure =
                    validTogether && isBoundary(data, offsets[row], end) && isBoundary(data, offsets[row + 1], end);
            if (!sure && !strings.isNull(row) && check.firstInvalid(data, offsets[row], offsets[row + 1]) >= 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBoundary(byte[] data, int at, int end) {
        return at == end || (data[at] & 0xC0) != 0x80;
    }

    static Decoder lists(ColumnReader element, int offsetWidth) {
        return body -> {
            ByteBuffer offsets = body.nextBuffer();
            Column elements = element.open(body);
            return (from, count, nulls) -> {
                Spans spans = Spans.read(offsets, offsetWidth, from, count);
                return new ArrayVector(count, elements.read(spans.start, spans.length()), spans.offsets, nulls);
            };
        };
    }

    static Decoder fixedLists(ColumnReader element, int size) {
        return body -> {
            Column column = element.open(body);
            return (from, count, nulls) -> {
                Vector elements = column.read(Math.multiplyExact(from, size), Math.multiplyExact(count, size));
                return new ArrayVector(count, elements, Spans.even(size, from, count).offsets, nulls);
            };
        };
    }

    static Decoder maps(ColumnReader entry) {
        Decoder lists = lists(entry, 4);
        return body -> {
            Stored stored = lists.open(body);
            return (from, count, nulls) -> {
                ArrayVector maps = (ArrayVector) stored.read(from, count, nulls);
                FlatVector keys = ((StructVector) maps.elements()).field(0);
                if (keys.nulls() != null) {
                    throw ArrowErrors.malformed("a map has a null key");
                }
                return maps;
            };
        };
    }

    static Decoder structs(List<ColumnReader> children) {
        return body -> {
            List<Column> fields =
                    children.stream().map(child -> child.open(body)).toList();
            return (from, count, nulls) -> new StructVector(
                    count, fields.stream().map(field -> field.read(from, count)).toList(), nulls);
        };
    }

    private static byte[] copy(ByteBuffer bytes) {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(copy);
        return copy;
    }
}
