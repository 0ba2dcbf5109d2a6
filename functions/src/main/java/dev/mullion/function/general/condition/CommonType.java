package dev.mullion.function.general.condition;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Casts the values among which a function chooses to one type. */
public final class CommonType {
    private CommonType() {}

    public static List<Expression> cast(Invocation call, List<Expression> values) {
        return cast(call, values, Coercion::commonType);
    }

    static List<Expression> castWithoutStrings(Invocation call, List<Expression> values) {
        return cast(call, values, Coercion::commonTypeWithoutStrings);
    }

    private static List<Expression> cast(
            Invocation call,
            List<Expression> values,
            BiFunction<List<DataType>, BindContext, Optional<DataType>> rule) {
        List<DataType> types = values.stream().map(Expression::type).distinct().toList();
        DataType type = rule.apply(types, call.context())
                .orElseThrow(() -> Invocation.DATATYPE_MISMATCH
                        .sub("DATA_DIFF_TYPES")
                        .error(
                                "The values of %s have no common type: %s.",
                                call.name().equals("when") ? "CASE" : call.name(),
                                types.stream().map(DataType::sql).collect(Collectors.joining(", "))));
        return values.stream()
                .map(value -> Casts.explicit(value, type, call.context()))
                .toList();
    }
}
