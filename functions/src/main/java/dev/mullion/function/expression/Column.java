package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A column of a plan. Its id alone says which column it is: renaming it or making it nullable keeps it equal. */
public record Column(long id, String name, DataType type, boolean nullable) implements Expression {
    private static final AtomicLong IDS = new AtomicLong();

    /** A column that is equal to no other. */
    public static Column fresh(String name, DataType type, boolean nullable) {
        return new Column(IDS.incrementAndGet(), name, type, nullable);
    }

    /** A new column for the values of {@code expression}. */
    public static Column fresh(String name, Expression expression) {
        return fresh(name, expression.type(), expression.nullable());
    }

    public static StructType schemaOf(List<Column> columns) {
        return new StructType(columns.stream()
                .map(column -> new Field(column.name, column.type, column.nullable))
                .toList());
    }

    public Column withName(String other) {
        return new Column(id, other, type, nullable);
    }

    public Column asNullable() {
        return new Column(id, name, type, true);
    }

    @Override
    public void collectColumns(Collection<Column> columns) {
        columns.add(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column && id == column.id;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}
