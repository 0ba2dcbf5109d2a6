package dev.mullion.formats.parquet.schema;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.StructType;
import java.io.Serializable;
import java.util.List;

/** How to make one of the table's fields from a file's columns. */
public sealed interface Shape extends Serializable {
    /** Adds the columns that must be read, depth first. */
    void collectColumns(List<Column> columns);

    /** A field that the file lacks. */
    record Absent(DataType type) implements Shape {
        @Override
        public void collectColumns(List<Column> columns) {}
    }

    /** A column's values as {@code type}. As the null type it is read only for its levels. */
    record Column(StoredType.Leaf leaf, DataType type) implements Shape {
        @Override
        public void collectColumns(List<Column> columns) {
            columns.add(this);
        }
    }

    /** A struct of the first {@code width} parts. One more follows if the file has none of these, for its levels. */
    record Struct(int definition, int width, List<Shape> parts) implements Shape {
        @Override
        public void collectColumns(List<Column> columns) {
            for (Shape part : parts) {
                part.collectColumns(columns);
            }
        }
    }

    /** A VARIANT, which is put together from a struct of the given type. */
    record Variant(Struct parts, StructType type) implements Shape {
        @Override
        public void collectColumns(List<Column> columns) {
            parts.collectColumns(columns);
        }
    }

    /** An array or a map. */
    record Sequence(int definition, Shape element, boolean isMap) implements Shape {
        @Override
        public void collectColumns(List<Column> columns) {
            element.collectColumns(columns);
        }
    }
}
