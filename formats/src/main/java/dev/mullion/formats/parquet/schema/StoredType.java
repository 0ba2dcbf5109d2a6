package dev.mullion.formats.parquet.schema;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.page.Storage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file stores for a field. A value is null where an entry's definition level is below its type's.
 */
public sealed interface StoredType {
    /** The type that Spark gives the field. Spark makes everything that it reads from files nullable. */
    DataType sqlType();

    /** A column whose levels show where this field is null. */
    Leaf firstLeaf();

    /**
     * Single values, in one column.
     *
     * @param column the position among the chunks of a row group
     * @param hybridZone the writer's zone if old dates or timestamps are in the Julian calendar, or else null
     */
    record Leaf(
            int column,
            Storage storage,
            Meaning meaning,
            DataType sqlType,
            @Nullable String hybridZone) implements StoredType, Serializable {
        @Override
        public Leaf firstLeaf() {
            return this;
        }
    }

    /** A type that has no SQL type here. It is an error only for those who need its type or its values. */
    record Unsupported(String typeName, String fieldName, Leaf firstLeaf) implements StoredType {
        @Override
        public DataType sqlType() {
            throw ParquetFault.unsupported("the Parquet type " + typeName + " of `" + fieldName + "`");
        }
    }

    /** Named fields. */
    record Group(int definition, List<String> names, List<StoredType> types) implements StoredType {
        @Override
        public StructType sqlType() {
            List<Field> fields = new ArrayList<>();
            for (int i = 0; i < names.size(); i++) {
                fields.add(new Field(names.get(i), types.get(i).sqlType(), true));
            }
            return new StructType(fields);
        }

        @Override
        public Leaf firstLeaf() {
            return types.getFirst().firstLeaf();
        }
    }

    /** A VARIANT, in the columns of a group. */
    record Variant(Group parts) implements StoredType {
        @Override
        public DataType sqlType() {
            return ScalarType.VARIANT;
        }

        @Override
        public Leaf firstLeaf() {
            return parts.firstLeaf();
        }
    }

    /** A list, or a map as a list of key and value groups. An entry above its definition level has an element. */
    record Repeated(int definition, StoredType element, boolean isMap) implements StoredType {
        @Override
        public DataType sqlType() {
            return isMap && element instanceof Group entry
                    ? new MapType(
                            entry.types().get(0).sqlType(), entry.types().get(1).sqlType(), true)
                    : new ArrayType(element.sqlType(), true);
        }

        @Override
        public Leaf firstLeaf() {
            return element.firstLeaf();
        }
    }
}
