package dev.mullion.formats.variant;

import dev.mullion.columns.type.Backquotes;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** The type that holds all the VARIANT values that it has seen. */
public final class VariantSchema {
    /** The decimal that holds a BIGINT, as Spark has it. */
    private static final DecimalType WHOLE = new DecimalType(20, 0);

    // At most one of these three says something. Values with no type in common make it the scalar VARIANT.
    private DataType scalar = ScalarType.NULL;
    private @Nullable VariantSchema element;
    private @Nullable SortedMap<String, VariantSchema> fields;

    public void add(Variant value) {
        add(value, 0, VariantScalars::typeOf);
    }

    /** Adds what another schema has seen, given as it was {@link #saved}. */
    public void addSaved(Variant saved) {
        add(
                saved,
                0,
                leaf -> leaf.getType() == Variant.Type.STRING
                        ? ScalarType.valueOf(leaf.getString())
                        : new DecimalType(leaf.getInt() >> Byte.SIZE, leaf.getInt() & 0xFF));
    }

    /** A VARIANT of this shape, whose scalars name their types. */
    public BytesVector saved() {
        VariantEncoder encoder = new VariantEncoder();
        BytesBuilder out = new BytesBuilder(1);
        encoder.encode(() -> save(encoder), out);
        out.endRow();
        return out.build(null);
    }

    public boolean isSameAs(VariantSchema other) {
        if (fields != null && other.fields != null) {
            return fields.size() == other.fields.size()
                    && fields.entrySet().stream().allMatch(field -> other.hasField(field.getKey(), field.getValue()));
        }
        if (element != null && other.element != null) {
            return element.isSameAs(other.element);
        }
        return isScalar() && other.isScalar() && scalar.equals(other.scalar);
    }

    private boolean hasField(String name, VariantSchema type) {
        VariantSchema own = fields == null ? null : fields.get(name);
        return own != null && own.isSameAs(type);
    }

    private boolean isScalar() {
        return element == null && fields == null;
    }

    /** The type as Spark spells it, with OBJECT for a struct. */
    public String sql() {
        if (fields != null) {
            StringJoiner text = new StringJoiner(", ", "OBJECT<", ">");
            for (Map.Entry<String, VariantSchema> field : fields.entrySet()) {
                text.add(Backquotes.ifNeeded(field.getKey()) + ": "
                        + field.getValue().sql());
            }
            return text.toString();
        }
        return element == null ? scalar.sql() : "ARRAY<" + element.sql() + ">";
    }

    private void add(Variant value, int depth, Function<Variant, DataType> typeOf) {
        Variant.Type kind = value.getType();
        if (kind == Variant.Type.OBJECT && scalar == ScalarType.NULL && element == null) {
            fields = fields == null ? new TreeMap<>() : fields;
            for (int i = 0, count = value.numObjectElements(); i < count; i++) {
                Variant.ObjectField field = value.getFieldAtIndex(i);
                fields.computeIfAbsent(field.key, key -> new VariantSchema())
                        .add(field.value, Variants.below(depth), typeOf);
            }
        } else if (kind == Variant.Type.ARRAY && scalar == ScalarType.NULL && fields == null) {
            element = element == null ? new VariantSchema() : element;
            for (int i = 0, count = value.numArrayElements(); i < count; i++) {
                element.add(value.getElementAtIndex(i), Variants.below(depth), typeOf);
            }
        } else {
            addScalar(
                    kind == Variant.Type.OBJECT || kind == Variant.Type.ARRAY
                            ? ScalarType.VARIANT
                            : typeOf.apply(value));
        }
    }

    private void addScalar(DataType type) {
        if (type != ScalarType.NULL) {
            scalar = isScalar() ? common(scalar, type) : ScalarType.VARIANT;
            element = null;
            fields = null;
        }
    }

    private static DataType common(DataType seen, DataType next) {
        if (seen == ScalarType.NULL || seen.equals(next)) {
            return next;
        }
        Set<DataType> both = Set.of(seen, next);
        if (seen.isDatetime() && next.isDatetime()) {
            return both.contains(ScalarType.TIMESTAMP) ? ScalarType.TIMESTAMP : ScalarType.TIMESTAMP_NTZ;
        }
        if (!seen.isNumeric() || !next.isNumeric()) {
            return ScalarType.VARIANT;
        }
        if (both.contains(ScalarType.FLOAT) || both.contains(ScalarType.DOUBLE)) {
            return both.equals(Set.of(ScalarType.FLOAT, ScalarType.BIGINT)) ? ScalarType.FLOAT : ScalarType.DOUBLE;
        }
        DecimalType a = seen instanceof DecimalType decimal ? decimal : WHOLE;
        DecimalType b = next instanceof DecimalType decimal ? decimal : WHOLE;
        int scale = Math.max(a.scale(), b.scale());
        int precision = scale + Math.max(a.precision() - a.scale(), b.precision() - b.scale());
        return precision > DecimalType.MAX_PRECISION ? ScalarType.DOUBLE : new DecimalType(precision, scale);
    }

    private void save(VariantEncoder out) {
        if (fields != null) {
            VariantEncoder.Container object = out.start();
            for (Map.Entry<String, VariantSchema> field : fields.entrySet()) {
                out.field(object, field.getKey());
                field.getValue().save(out);
            }
            out.endObject(object);
        } else if (element != null) {
            VariantEncoder.Container array = out.start();
            out.element(array);
            element.save(out);
            out.endArray(array);
        } else if (scalar instanceof DecimalType(int precision, int scale)) {
            out.write(VariantEncoder.Primitive.INT, precision << Byte.SIZE | scale);
        } else {
            out.writeString(Bytes.of(((ScalarType) scalar).name()));
        }
    }
}
