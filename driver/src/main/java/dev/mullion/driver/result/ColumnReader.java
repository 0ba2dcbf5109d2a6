package dev.mullion.driver.result;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Literal;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One column of the current batch. A getter of another type casts all its rows at once, and only once. */
final class ColumnReader {
    private final DataType type;
    private final JdbcValues values;
    private final Map<ScalarType, Evaluator> casters = new EnumMap<>(ScalarType.class);
    private final Map<ScalarType, Vector> converted = new EnumMap<>(ScalarType.class);
    private Vector vector;

    ColumnReader(DataType type, JdbcValues values) {
        this.type = type;
        this.values = values;
        vector = Values.empty(type);
    }

    DataType type() {
        return type;
    }

    void moveTo(Vector next) {
        vector = next;
        converted.clear();
    }

    boolean isNull(int row) {
        return vector.isNull(row);
    }

    @Nullable
    Object get(int row) {
        return Values.get(vector, row, type);
    }

    @Nullable
    Object get(int row, ScalarType target) throws SQLException {
        if (target == type || isNull(row)) {
            return get(row);
        }
        Vector cast = converted.get(target);
        if (cast == null) {
            cast = SqlErrors.translating(() -> castAll(target));
            converted.put(target, cast);
        }
        // A value that was refused is cast again alone, for its error.
        return cast.isNull(row)
                ? SqlErrors.translating(() -> values.cast(new Literal(get(row), type), target))
                        .value()
                : Values.get(cast, row, target);
    }

    private Vector castAll(ScalarType target) {
        return casters.computeIfAbsent(target, to -> values.caster(type, to))
                .evaluate(new Batch(vector.size(), vector))
                .column(0);
    }
}
