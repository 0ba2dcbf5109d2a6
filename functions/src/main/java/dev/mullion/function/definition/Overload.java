package dev.mullion.function.definition;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One signature of a function whose types are fixed, with its kernel for a session's zone. */
public record Overload(
        List<Parameter> parameters, DataType result, Strictness strictness, Function<Zone, Kernel> kernel) {
    /** A parameter, with the text of its default if it is optional. */
    public record Parameter(DataType type, @Nullable String orElse) {}

    /** Binds the overload that takes the arguments with the fewest casts. */
    static Expression bind(List<Overload> overloads, Invocation call) {
        Overload best = null;
        int fewest = Integer.MAX_VALUE;
        for (Overload overload : overloads) {
            if (overload.takes(call.count())) {
                int cost = overload.cost(call);
                if (cost < fewest) {
                    best = overload;
                    fewest = cost;
                }
            }
        }
        if (best == null) {
            throw call.wrongCount();
        }
        return best.bind(call);
    }

    int required() {
        int count = 0;
        for (Parameter parameter : parameters) {
            count += parameter.orElse() == null ? 1 : 0;
        }
        return count;
    }

    boolean takes(int count) {
        return count >= required() && count <= parameters.size();
    }

    /** An argument that cannot be cast outweighs all casts, and is reported if this overload is still the best. */
    private int cost(Invocation call) {
        int cost = 0;
        for (int i = 0; i < call.count(); i++) {
            DataType wanted = parameters.get(i).type();
            if (!call.type(i).equals(wanted)) {
                cost += call.tryArgument(i, wanted).isPresent() ? 1 : parameters.size() + 1;
            }
        }
        return cost;
    }

    private Expression bind(Invocation call) {
        BindContext context = call.context();
        List<Expression> arguments = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            Parameter parameter = parameters.get(i);
            arguments.add(
                    i < call.count()
                            ? call.argument(i, parameter.type())
                            : Casts.explicit(
                                    Literal.of(Objects.requireNonNull(parameter.orElse())), parameter.type(), context));
        }
        return Call.of(call.name(), result, kernel.apply(context.zone()), arguments)
                .onFailure(strictness.onFailure(context));
    }
}
