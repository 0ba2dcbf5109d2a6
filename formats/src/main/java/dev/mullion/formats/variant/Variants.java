package dev.mullion.formats.variant;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** How a vector holds a VARIANT: the length of its metadata in four bytes, the metadata, and then the value. */
public final class Variants {
    /** The two parts of the encoding, as Parquet and Arrow keep them apart. */
    public static final StructType PARTS =
            new StructType().add("value", ScalarType.BINARY, false).add("metadata", ScalarType.BINARY, false);

    private static final int MAX_DEPTH = 1000;
    private static final Condition MALFORMED = new Condition("MALFORMED_VARIANT", "22023");

    static final Condition UNKNOWN_TYPE = new Condition("UNKNOWN_PRIMITIVE_TYPE_IN_VARIANT", "22023");

    private Variants() {}

    /** The value in a row that is not NULL. Its bytes may be checked only as they are used, so use it inside {@link #checked}. */
    public static Variant get(BytesVector variants, int row) {
        Bytes stored = variants.get(row);
        Bytes metadata = metadata(stored);
        return of(new Bytes(stored.array(), metadata.end(), stored.end()), metadata);
    }

    static Variant of(Bytes value, Bytes metadata) {
        return new Variant(buffer(value), buffer(metadata));
    }

    /** Runs work on values that may have come from outside, and names the fault if they break the encoding. */
    public static <T> T checked(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException
                | IllegalStateException
                | IndexOutOfBoundsException
                | BufferUnderflowException
                | NegativeArraySizeException failure) {
            throw malformed().causedBy(failure);
        } catch (UnsupportedOperationException unknown) {
            throw UNKNOWN_TYPE
                    .error("A VARIANT holds a value of an unknown type or version.")
                    .causedBy(unknown);
        }
    }

    static MullionException malformed() {
        return MALFORMED.error("The bytes of a VARIANT do not follow the variant encoding.");
    }

    /** The depth of the parts of an array or an object that lies at {@code depth}. */
    public static int below(int depth) {
        if (depth == MAX_DEPTH) {
            throw Condition.LIMIT_EXCEEDED.error("A VARIANT may be nested at most %d deep.", MAX_DEPTH);
        }
        return depth + 1;
    }

    /** Values that may be parts of others. Each gets only the keys that it uses, or a wide object's fields would each hold all. */
    public static BytesVector toVector(List<@Nullable Variant> values) {
        BytesBuilder out = new BytesBuilder(values.size());
        VariantEncoder encoder = new VariantEncoder();
        boolean[] nulls = new boolean[values.size()];
        for (int row = 0; row < nulls.length; row++) {
            Variant value = values.get(row);
            if (value == null) {
                nulls[row] = true;
            } else {
                encoder.encode(() -> copy(value, encoder, 0), out);
            }
            out.endRow();
        }
        return out.build(Nulls.ifAny(nulls, nulls.length));
    }

    static void copy(Variant value, VariantEncoder out, int depth) {
        switch (value.getType()) {
            case OBJECT -> {
                VariantEncoder.Container object = out.start();
                copyFields(value, object, out, below(depth));
                out.endObject(object);
            }
            case ARRAY -> {
                VariantEncoder.Container array = out.start();
                for (int i = 0, count = value.numArrayElements(); i < count; i++) {
                    out.element(array);
                    copy(value.getElementAtIndex(i), out, below(depth));
                }
                out.endArray(array);
            }
            default -> out.copyScalar(value.getValueBuffer());
        }
    }

    static void copyFields(Variant object, VariantEncoder.Container into, VariantEncoder out, int depth) {
        for (int i = 0, count = object.numObjectElements(); i < count; i++) {
            Variant.ObjectField field = object.getFieldAtIndex(i);
            out.field(into, field.key);
            copy(field.value, out, depth);
        }
    }

    /** The values as {@link #PARTS}. */
    public static StructVector split(BytesVector variants) {
        BytesBuilder values = new BytesBuilder(variants.size());
        BytesBuilder metadata = new BytesBuilder(variants.size());
        for (int row = 0; row < variants.size(); row++) {
            if (!variants.isNull(row)) {
                Bytes stored = variants.get(row);
                Bytes keys = metadata(stored);
                metadata.append(keys);
                values.append(stored.array(), keys.end(), stored.end());
            }
            values.endRow();
            metadata.endRow();
        }
        return new StructVector(variants.size(), List.of(values.build(null), metadata.build(null)), variants.nulls());
    }

    /** Undoes {@link #split} for one value, which it appends to the current row. */
    public static void join(Bytes value, Bytes metadata, BytesBuilder out) {
        ByteBuffer.wrap(out.reserve(Integer.BYTES)).putInt(out.position(), metadata.length());
        out.advanceTo(out.position() + Integer.BYTES);
        out.append(metadata);
        out.append(value);
    }

    /** The value starts where this ends. */
    static Bytes metadata(Bytes stored) {
        int start = stored.start() + Integer.BYTES;
        return new Bytes(stored.array(), start, start + buffer(stored).getInt());
    }

    private static ByteBuffer buffer(Bytes bytes) {
        return ByteBuffer.wrap(bytes.array(), bytes.start(), bytes.length());
    }
}
