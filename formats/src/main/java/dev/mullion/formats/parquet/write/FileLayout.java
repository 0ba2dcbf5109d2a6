package dev.mullion.formats.parquet.write;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.variant.Variants;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.VariantType;

/** A schema as a file states it. Everything is optional, except the keys of maps and the parts of a VARIANT. */
final class FileLayout {
    private final StructType schema;
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<Leaf> leaves = new ArrayList<>();

    FileLayout(StructType schema) {
        this.schema = schema;
        elements.add(new SchemaElement("spark_schema")
                .setNum_children(schema.fields().size()));
        addFields(schema, List.of());
    }

    List<Leaf> leaves() {
        return leaves;
    }

    FileMetaData footer(List<RowGroup> groups) {
        long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
        return new FileMetaData(1, elements, rows, groups)
                .setCreated_by("mullion version 0.1.0 (build unknown)")
                .setColumn_orders(Collections.nCopies(leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))
                .setKey_value_metadata(List.of(
                        // Spark takes old dates as they are only if the file follows its version 3 or later.
                        new KeyValue("org.apache.spark.version").setValue("4.1.0"),
                        new KeyValue("org.apache.spark.sql.parquet.row.metadata").setValue(SparkSchema.json(schema))));
    }

    private void addFields(StructType struct, List<String> parent) {
        for (Field field : struct.fields()) {
            add(below(parent, field.name()), field.type(), FieldRepetitionType.OPTIONAL);
        }
    }

    private void add(List<String> path, DataType type, FieldRepetitionType repetition) {
        switch (type) {
            case StructType struct -> {
                group(path, repetition, struct.fields().size());
                addFields(struct, path);
            }
            case ArrayType array -> {
                group(path, repetition, 1)
                        .setConverted_type(ConvertedType.LIST)
                        .setLogicalType(LogicalType.LIST(new ListType()));
                List<String> list = below(path, "list");
                group(list, FieldRepetitionType.REPEATED, 1);
                add(below(list, "element"), array.element(), FieldRepetitionType.OPTIONAL);
            }
            case MapType map -> {
                group(path, repetition, 1)
                        .setConverted_type(ConvertedType.MAP)
                        .setLogicalType(LogicalType.MAP(new org.apache.parquet.format.MapType()));
                List<String> entry = below(path, "key_value");
                group(entry, FieldRepetitionType.REPEATED, 2);
                add(below(entry, "key"), map.key(), FieldRepetitionType.REQUIRED);
                add(below(entry, "value"), map.value(), FieldRepetitionType.OPTIONAL);
            }
            case ScalarType scalar
            when scalar == ScalarType.VARIANT -> {
                group(path, repetition, Variants.PARTS.fields().size())
                        .setLogicalType(LogicalType.VARIANT(new VariantType().setSpecification_version((byte) 1)));
                for (Field part : Variants.PARTS.fields()) {
                    add(below(path, part.name()), part.type(), FieldRepetitionType.REQUIRED);
                }
            }
            default -> {
                leaves.add(new Leaf(path, type));
                elements.add(leaves.getLast().element().setRepetition_type(repetition));
            }
        }
    }

    @CanIgnoreReturnValue
    private SchemaElement group(List<String> path, FieldRepetitionType repetition, int children) {
        elements.add(
                new SchemaElement(path.getLast()).setRepetition_type(repetition).setNum_children(children));
        return elements.getLast();
    }

    private static List<String> below(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
