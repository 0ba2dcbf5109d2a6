package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A resolved and typed expression. Equal expressions give equal values. */
public sealed interface Expression extends Serializable permits Column, Literal, Call, Logical, Case, Coalesce {
    DataType type();

    boolean nullable();

    default List<Expression> children() {
        return List.of();
    }

    /** The number of its nodes, written out in full. It stops at the largest int. */
    default int parts() {
        return 1 + (children() instanceof Children children ? children.parts() : 0);
    }

    /** The number of nodes on its longest branch. */
    default int depth() {
        return 1 + (children() instanceof Children children ? children.depth() : 0);
    }

    /** The same expression over other children of the same types. */
    default Expression withChildren(List<Expression> children) {
        return this;
    }

    /** This expression with {@code rewrite} applied to each child, or this very object if none changed. */
    default Expression mapChildren(UnaryOperator<Expression> rewrite) {
        List<Expression> mapped = new ArrayList<>();
        boolean changed = false;
        for (Expression child : children()) {
            mapped.add(rewrite.apply(child));
            changed |= mapped.getLast() != child;
        }
        return changed ? withChildren(mapped) : this;
    }

    /** This expression with other values in the place of these parts. */
    default Expression replacing(Map<? extends Expression, ? extends Expression> values) {
        Expression value = values.get(this);
        return value != null ? value : mapChildren(child -> child.replacing(values));
    }

    /** Adds the columns that this expression reads to {@code columns}. */
    default void collectColumns(Collection<Column> columns) {
        for (Expression child : children()) {
            child.collectColumns(columns);
        }
    }

    default Set<Column> columns() {
        Set<Column> columns = new LinkedHashSet<>();
        collectColumns(columns);
        return columns;
    }
}
