package dev.mullion.function.expression;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An expression's children. They remember their measures and their hash, which else would cost a walk at each level. */
final class Children extends AbstractList<Expression> implements RandomAccess, Serializable {
    private static final long serialVersionUID = 1;

    private final Expression[] items;
    private final int parts;
    private final int depth;
    private transient int hash;

    private Children(Expression[] items) {
        long sum = 0;
        int deepest = 0;
        for (Expression item : items) {
            sum += item.parts();
            deepest = Math.max(deepest, item.depth());
        }
        this.items = items;
        parts = (int) Math.min(sum, Integer.MAX_VALUE - 1);
        depth = deepest;
    }

    static Children of(List<Expression> list) {
        return list instanceof Children same ? same : new Children(list.toArray(new Expression[0]));
    }

    int parts() {
        return parts;
    }

    int depth() {
        return depth;
    }

    @Override
    public Expression get(int index) {
        return items[index];
    }

    @Override
    public int size() {
        return items.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Children children ? Arrays.equals(items, children.items) : super.equals(other);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = Arrays.hashCode(items);
        }
        return hash;
    }
}
