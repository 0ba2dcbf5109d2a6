package dev.mullion.function.generator;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.cast.Relabel;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Structs;
import dev.mullion.function.general.nested.Constructors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Binds {@code stack} as an array of the structs that are its rows. */
final class Stack {
    /** As {@code stack}'s rows are written out, there cannot be any number of them. */
    private static final int MAX_ROWS = 100_000;

    private Stack() {}

    static Expression bind(Invocation call) {
        int count = rowCount(call);
        int width = Math.ceilDiv(call.count() - 1, count);
        List<Field> fields = IntStream.range(0, width)
                .mapToObj(column -> new Field("col" + column, columnType(call, column, width), true))
                .toList();
        StructType type = new StructType(fields);
        List<Expression> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            List<Expression> values = new ArrayList<>();
            for (Field field : fields) {
                int index = 1 + row * width + values.size();
                boolean absent = index >= call.count() || call.type(index) == ScalarType.NULL;
                values.add(absent ? new Literal(null, field.type()) : call.argument(index));
            }
            rows.add(Relabel.as(type, Structs.make(type.names(), values)));
        }
        return Constructors.array(new Invocation("array", rows, call.context()));
    }

    private static int rowCount(Invocation call) {
        if (call.type(0) != ScalarType.INT) {
            throw call.mismatch(0, "INT");
        }
        if (!(call.constant(0, ScalarType.INT) instanceof Integer count) || count < 1) {
            throw Invocation.DATATYPE_MISMATCH.sub("VALUE_OUT_OF_RANGE").error("stack needs at least one row.");
        }
        if (count > MAX_ROWS) {
            throw Condition.LIMIT_EXCEEDED.error("stack makes at most %d rows.", MAX_ROWS);
        }
        return count;
    }

    private static DataType columnType(Invocation call, int column, int width) {
        DataType type = ScalarType.NULL;
        for (int index = 1 + column; index < call.count(); index += width) {
            DataType own = call.type(index);
            if (type == ScalarType.NULL) {
                type = own;
            } else if (own != ScalarType.NULL && !Coercion.sameShape(own, type)) {
                throw Invocation.DATATYPE_MISMATCH
                        .sub("STACK_COLUMN_DIFF_TYPES")
                        .error("Column %d of stack mixes the types %s and %s.", column + 1, type.sql(), own.sql())
                        .hint("Cast its values to one type.");
            } else if (own != ScalarType.NULL) {
                type = Coercion.commonType(List.of(type, own), call.context()).orElse(type);
            }
        }
        return type;
    }
}
