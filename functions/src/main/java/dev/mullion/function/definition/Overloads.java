package dev.mullion.function.definition;

import dev.mullion.function.expression.Expression;
import java.util.List;

/** Binds a scalar function whose signatures are fixed. */
record Overloads(List<Overload> all) implements Binder.OfScalar {
    @Override
    public Expression bind(Invocation call) {
        return Overload.bind(all, call);
    }
}
