package dev.mullion.engine.format;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.List;

/** Gives the columns of rows as text, each as {@code CAST(value AS STRING)} unless it is told otherwise. */
public record Texts(List<Column> columns, List<Expression> values) implements Serializable {
    /** What a column is written as. */
    public interface Spelling {
        Expression of(Column column);
    }

    public static Texts of(StructType schema, Spelling spelling) {
        List<Column> columns = schema.fields().stream()
                .map(field -> Column.fresh(field.name(), field.type(), true))
                .toList();
        return new Texts(columns, columns.stream().map(spelling::of).toList());
    }

    public static Expression cast(Column column, Settings settings, Zone zone) {
        return Casts.explicit(column, ScalarType.STRING, new BindContext(settings, zone, 0));
    }

    public Evaluator newEvaluator() {
        return new Evaluator(values, columns, new UnparsedValues());
    }
}
