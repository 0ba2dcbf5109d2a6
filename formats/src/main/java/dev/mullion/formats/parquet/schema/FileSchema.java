package dev.mullion.formats.parquet.schema;

import dev.mullion.formats.parquet.page.Storage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Reads the fields out of a footer, by the format's rules for lists and maps and for their older forms. */
public final class FileSchema {
    private final SparkMetadata spark;
    private final List<Storage> columns = new ArrayList<>();
    private final BitSet unknownTypes = new BitSet();
    /** The number of columns of each VARIANT, by its first. */
    private final Map<Integer, Integer> variantWidths = new HashMap<>();

    private final StoredType.Group fields;

    public FileSchema(FileMetaData footer) {
        SchemaNode root = SchemaNode.root(footer.schema);
        collectColumns(root);
        spark = new SparkMetadata(footer, columns.size(), variantWidths);
        fields = group(root);
    }

    public StoredType.Group fields() {
        return fields;
    }

    /** The columns, in the order of each row group's chunks. */
    public List<Storage> columns() {
        return columns;
    }

    /** Whether the column has a logical type that this version of the format lacks. It is read as its physical one. */
    public boolean hasUnknownType(int column) {
        return unknownTypes.get(column);
    }

    private void collectColumns(SchemaNode parent) {
        for (SchemaNode node : parent.children()) {
            if (node.isLeaf()) {
                SchemaElement element = node.element();
                if (element.type == Type.FIXED_LEN_BYTE_ARRAY && element.type_length <= 0) {
                    throw SchemaNode.malformed();
                }
                unknownTypes.set(columns.size(), element.isSetLogicalType() && !element.logicalType.isSet());
                columns.add(new Storage(element.type, element.type_length, node.repetition(), node.definition()));
            }
            if (isVariant(node)) {
                variantWidths.put(node.column(), node.columnEnd() - node.column());
            }
            collectColumns(node);
        }
    }

    /** A repeated field outside a list or map is a list of its own. */
    private StoredType field(SchemaNode node) {
        return node.isRepeated() ? new StoredType.Repeated(node.definition() - 1, content(node), false) : content(node);
    }

    /** The type of each occurrence of {@code node}. */
    private StoredType content(SchemaNode node) {
        if (node.isLeaf()) {
            return leaf(node);
        }
        LogicalType logical = node.element().logicalType;
        ConvertedType converted = node.element().converted_type;
        if (converted == ConvertedType.LIST || (logical != null && logical.isSetLIST())) {
            return list(node);
        }
        if (converted == ConvertedType.MAP
                || converted == ConvertedType.MAP_KEY_VALUE
                || (logical != null && logical.isSetMAP())) {
            return map(node);
        }
        return isVariant(node) ? new StoredType.Variant(group(node)) : group(node);
    }

    private static boolean isVariant(SchemaNode node) {
        return node.element().isSetLogicalType() && node.element().logicalType.isSetVARIANT();
    }

    private StoredType leaf(SchemaNode node) {
        return new LeafTypes(node, columns.get(node.column()), spark).storedType();
    }

    private StoredType.Group group(SchemaNode node) {
        List<String> names = new ArrayList<>();
        List<StoredType> types = new ArrayList<>();
        for (SchemaNode child : node.children()) {
            names.add(child.name());
            types.add(field(child));
        }
        return new StoredType.Group(node.definition(), names, types);
    }

    private StoredType list(SchemaNode node) {
        SchemaNode repeated = repeatedChild(node);
        boolean isOwnElement = repeated.children().size() != 1
                || repeated.children().getFirst().isRepeated()
                || repeated.name().equals("array")
                || repeated.name().equals(node.name() + "_tuple");
        StoredType element =
                content(isOwnElement ? repeated : repeated.children().getFirst());
        return new StoredType.Repeated(node.definition(), element, false);
    }

    /** A map without values is the list of its keys. */
    private StoredType map(SchemaNode node) {
        SchemaNode entry = repeatedChild(node);
        return switch (entry.children().size()) {
            case 1 ->
                new StoredType.Repeated(
                        node.definition(), field(entry.children().getFirst()), false);
            case 2 -> new StoredType.Repeated(node.definition(), group(entry), true);
            default -> throw SchemaNode.malformed();
        };
    }

    private static SchemaNode repeatedChild(SchemaNode node) {
        if (node.children().size() != 1 || !node.children().getFirst().isRepeated()) {
            throw SchemaNode.malformed();
        }
        return node.children().getFirst();
    }
}
