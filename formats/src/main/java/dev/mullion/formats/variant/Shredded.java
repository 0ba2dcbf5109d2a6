package dev.mullion.formats.variant;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Puts VARIANT values together from a Parquet group, whose writer may have moved parts of them to typed columns. */
public final class Shredded {
    private static final String VALUE = "value";
    private static final String TYPED = "typed_value";
    private static final String METADATA = "metadata";

    private final @Nullable BytesVector encoded;
    private final @Nullable FlatVector typed;
    private final DataType type;
    /** The groups of the fields or of the elements, if the typed column is an object or an array. */
    private final List<Shredded> parts = new ArrayList<>();

    private Shredded(FlatVector values, DataType groupType) {
        if (!(groupType instanceof StructType struct && values instanceof StructVector group)) {
            throw Variants.malformed();
        }
        encoded = binary(group, struct, VALUE);
        int index = struct.names().indexOf(TYPED);
        typed = index < 0 ? null : group.field(index);
        type = index < 0 ? ScalarType.NULL : struct.types().get(index);
        if (type instanceof ArrayType array && typed instanceof ArrayVector arrays) {
            parts.add(new Shredded(arrays.elements(), array.element()));
        } else if (type instanceof StructType object && typed instanceof StructVector fields) {
            for (int i = 0; i < object.fields().size(); i++) {
                parts.add(new Shredded(fields.field(i), object.types().get(i)));
            }
        }
    }

    public static BytesVector assemble(StructVector group, StructType type) {
        BytesVector metadata = binary(group, type, METADATA);
        if (metadata == null) {
            throw Variants.malformed();
        }
        Shredded root = new Shredded(group, type);
        return Variants.checked(() -> {
            BytesBuilder out = new BytesBuilder(group.size());
            VariantEncoder encoder = new VariantEncoder();
            for (int row = 0, checked = -1; row < group.size(); row++) {
                if (!group.isNull(row)) {
                    if (checked < 0 || !metadata.get(row).equals(metadata.get(checked))) {
                        VariantCheck.requireMetadata(metadata.get(row));
                        checked = row;
                    }
                    root.append(row, metadata.get(row), encoder, out);
                }
                out.endRow();
            }
            return out.build(group.nulls());
        });
    }

    private void append(int row, Bytes metadata, VariantEncoder encoder, BytesBuilder out) {
        Bytes rest = rest(row);
        if (rest != null && !isTyped(row)) {
            VariantCheck.requireValue(rest, metadata);
            Variants.join(rest, metadata, out);
        } else {
            encoder.encode(() -> write(row, metadata, encoder), out);
        }
    }

    private void write(int row, Bytes metadata, VariantEncoder out) {
        Bytes rest = rest(row);
        if (rest != null) {
            VariantCheck.requireValue(rest, metadata);
        }
        Variant untyped = rest == null ? null : Variants.of(rest, metadata);
        if (typed == null || typed.isNull(row)) {
            if (untyped == null) {
                out.writeNull();
            } else {
                Variants.copy(untyped, out, 0);
            }
        } else if (type instanceof StructType object) {
            writeObject(row, object, untyped, metadata, out);
        } else if (type instanceof ArrayType && typed instanceof ArrayVector arrays) {
            VariantEncoder.Container elements = out.start();
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row + 1]; i++) {
                out.element(elements);
                parts.getFirst().write(i, metadata, out);
            }
            out.endArray(elements);
        } else {
            VariantWriter.write(typed, row, type, out);
        }
    }

    /** A field whose two columns are both null is missing. {@code others} has the fields without columns. */
    private void writeObject(int row, StructType object, @Nullable Variant others, Bytes metadata, VariantEncoder out) {
        VariantEncoder.Container fields = out.start();
        if (others != null) {
            Variants.copyFields(others, fields, out, 0);
        }
        for (int i = 0; i < parts.size(); i++) {
            Shredded field = parts.get(i);
            if (field.isTyped(row) || field.rest(row) != null) {
                out.field(fields, object.fields().get(i).name());
                field.write(row, metadata, out);
            }
        }
        out.endObject(fields);
    }

    private boolean isTyped(int row) {
        return typed != null && !typed.isNull(row);
    }

    private @Nullable Bytes rest(int row) {
        return encoded == null || encoded.isNull(row) ? null : encoded.get(row);
    }

    private static @Nullable BytesVector binary(StructVector group, StructType type, String name) {
        int index = type.names().indexOf(name);
        if (index >= 0 && type.types().get(index) != ScalarType.BINARY) {
            throw Variants.malformed();
        }
        return index < 0 ? null : (BytesVector) group.field(index);
    }
}
