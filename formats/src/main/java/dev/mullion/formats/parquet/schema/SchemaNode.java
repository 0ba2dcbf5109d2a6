package dev.mullion.formats.parquet.schema;

import dev.mullion.columns.error.Condition;
import dev.mullion.formats.parquet.page.ParquetFault;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * An element of the footer's schema, with the elements below it.
 *
 * @param column the position of the first column at or below this node
 * @param repetition the number of repeated nodes from the root to this one
 * @param definition the number of optional or repeated nodes from the root to this one
 */
record SchemaNode(SchemaElement element, List<SchemaNode> children, int column, int repetition, int definition) {
    /** Above what SQL can write, where a list or a map takes two levels. */
    private static final int MAX_DEPTH = 600;

    /** Builds the tree that the footer lists depth first. */
    static SchemaNode root(List<SchemaElement> elements) {
        Iterator<SchemaElement> rest = elements.iterator();
        SchemaElement root = next(rest);
        SchemaNode tree = new SchemaNode(root, children(root, rest, 0, 0, 0, 0), 0, 0, 0);
        if (rest.hasNext()) {
            throw malformed();
        }
        return tree;
    }

    String name() {
        return element.name;
    }

    boolean isLeaf() {
        return children.isEmpty();
    }

    boolean isRepeated() {
        return element.repetition_type == FieldRepetitionType.REPEATED;
    }

    /** The position after the last column at or below this node. */
    int columnEnd() {
        return isLeaf() ? column + 1 : children.getLast().columnEnd();
    }

    static ParquetFault malformed() {
        return ParquetFault.corrupt("its schema is malformed");
    }

    private static List<SchemaNode> children(
            SchemaElement parent, Iterator<SchemaElement> rest, int column, int repetition, int definition, int depth) {
        if (depth > MAX_DEPTH) {
            throw new ParquetFault(Condition.LIMIT_EXCEEDED, "its schema is nested over " + MAX_DEPTH + " levels deep");
        }
        List<SchemaNode> children = new ArrayList<>();
        for (int i = 0; i < parent.num_children; i++) {
            SchemaElement element = next(rest);
            if (element.repetition_type == null || (element.num_children <= 0 && element.type == null)) {
                throw malformed();
            }
            int repeated = repetition + (element.repetition_type == FieldRepetitionType.REPEATED ? 1 : 0);
            int defined = definition + (element.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1);
            List<SchemaNode> below = children(element, rest, column, repeated, defined, depth + 1);
            children.add(new SchemaNode(element, below, column, repeated, defined));
            column = children.getLast().columnEnd();
        }
        return children;
    }

    private static SchemaElement next(Iterator<SchemaElement> rest) {
        if (!rest.hasNext()) {
            throw malformed();
        }
        return rest.next();
    }
}
