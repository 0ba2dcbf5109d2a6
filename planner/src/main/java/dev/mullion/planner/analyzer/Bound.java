package dev.mullion.planner.analyzer;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** An expression, and the column name that Spark generates for it. Most names are never asked for. */
record Bound(Expression value, Supplier<String> naming) {
    Bound(Expression value, String name) {
        this(value, () -> name);
    }

    String name() {
        return naming.get();
    }

    DataType type() {
        return value.type();
    }

    static List<Expression> values(List<Bound> all) {
        List<Expression> values = new ArrayList<>(all.size());
        for (Bound bound : all) {
            values.add(bound.value());
        }
        return values;
    }

    static List<String> names(List<Bound> all) {
        List<String> names = new ArrayList<>(all.size());
        for (Bound bound : all) {
            names.add(bound.name());
        }
        return names;
    }
}
