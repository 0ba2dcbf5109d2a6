package dev.mullion.formats.parquet.schema;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.ReadErrors;
import dev.mullion.formats.parquet.page.ParquetFault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a table's fields by name among those of a file or a stored struct, and checks their types. */
public final class FieldMatcher {
    private final StoredType.Group group;
    private final Map<String, List<Integer>> positions = new HashMap<>();

    public FieldMatcher(StoredType.Group group) {
        this.group = group;
        for (int i = 0; i < group.names().size(); i++) {
            positions
                    .computeIfAbsent(group.names().get(i).toLowerCase(Locale.ROOT), name -> new ArrayList<>())
                    .add(i);
        }
    }

    public Shape match(Field field) {
        StoredType stored = find(field.name());
        if (stored == null) {
            return new Shape.Absent(field.type());
        }
        return shape(stored, field.type());
    }

    /** Letter case decides only between fields that differ in nothing else. */
    private @Nullable StoredType find(String name) {
        List<Integer> found = positions.get(name.toLowerCase(Locale.ROOT));
        if (found == null) {
            return null;
        }
        if (found.size() > 1) {
            found = found.stream()
                    .filter(i -> group.names().get(i).equals(name))
                    .toList();
        }
        if (found.size() != 1) {
            throw new ParquetFault(
                    ReadErrors.FAILED_READ_FILE.sub("NO_HINT"), "the file has several fields named `" + name + "`");
        }
        return group.types().get(found.getFirst());
    }

    private static Shape shape(StoredType stored, DataType wanted) {
        if (stored instanceof StoredType.Leaf leaf
                && (leaf.meaning() == Meaning.ONLY_NULLS || widens(leaf.sqlType(), wanted))) {
            return new Shape.Column(leaf, wanted);
        }
        if (stored instanceof StoredType.Group group && wanted instanceof StructType struct) {
            return struct(group, struct);
        }
        // Spark 4.0 leaves the group of a VARIANT unmarked.
        StoredType columns = stored instanceof StoredType.Variant variant ? variant.parts() : stored;
        if (columns instanceof StoredType.Group group
                && wanted == ScalarType.VARIANT
                && group.names().contains("metadata")) {
            return new Shape.Variant(struct(group, group.sqlType()), group.sqlType());
        }
        if (stored instanceof StoredType.Repeated list && !list.isMap() && wanted instanceof ArrayType array) {
            return new Shape.Sequence(list.definition(), shape(list.element(), array.element()), false);
        }
        if (stored instanceof StoredType.Repeated(int definition, StoredType.Group entry, boolean isMap)
                && isMap
                && wanted instanceof MapType map) {
            List<Shape> parts = List.of(
                    shape(entry.types().get(0), map.key()), shape(entry.types().get(1), map.value()));
            return new Shape.Sequence(definition, new Shape.Struct(entry.definition(), 2, parts), true);
        }
        throw new ParquetFault(
                ReadErrors.FAILED_READ_FILE.sub("PARQUET_COLUMN_DATA_TYPE_MISMATCH"),
                "the file has " + stored.sqlType().sql() + " where the table has " + wanted.sql());
    }

    private static Shape.Struct struct(StoredType.Group group, StructType wanted) {
        FieldMatcher matcher = new FieldMatcher(group);
        List<Shape> parts = new ArrayList<>();
        for (Field field : wanted.fields()) {
            parts.add(matcher.match(field));
        }
        if (parts.stream().allMatch(Shape.Absent.class::isInstance)) {
            parts.add(new Shape.Column(group.firstLeaf(), ScalarType.NULL));
        }
        return new Shape.Struct(group.definition(), wanted.fields().size(), parts);
    }

    /** Whether every value of one type is a value of the other. */
    private static boolean widens(DataType from, DataType to) {
        if (from.equals(to)) {
            return true;
        }
        if (to instanceof DecimalType decimal) {
            int scale = from instanceof DecimalType source ? source.scale() : 0;
            return scale <= decimal.scale() && integerDigits(from) <= integerDigits(decimal);
        }
        return from instanceof ScalarType scalar
                && switch (scalar) {
                    case TINYINT -> to == ScalarType.SMALLINT || widens(ScalarType.SMALLINT, to);
                    case SMALLINT -> widens(ScalarType.INT, to);
                    case INT -> to == ScalarType.BIGINT || to == ScalarType.DOUBLE;
                    case FLOAT -> to == ScalarType.DOUBLE;
                    case STRING, BINARY -> to == ScalarType.STRING || to == ScalarType.BINARY;
                    case DATE -> to == ScalarType.TIMESTAMP_NTZ;
                    // As in Spark, a wall-clock time and the instant at which UTC shows it stand for each other.
                    case TIMESTAMP, TIMESTAMP_NTZ -> to == ScalarType.TIMESTAMP || to == ScalarType.TIMESTAMP_NTZ;
                    default -> false;
                };
    }

    /** The digits before the point of the smallest decimal that Spark lets hold the type. */
    private static int integerDigits(DataType type) {
        if (type instanceof DecimalType decimal) {
            return decimal.precision() - decimal.scale();
        }
        if (!type.isIntegral()) {
            return Integer.MAX_VALUE;
        }
        return type == ScalarType.BIGINT ? 20 : 10;
    }
}
