package dev.mullion.function.definition;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.WindowCall;
import dev.mullion.function.kernel.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the function table.
 *
 * @param names its name and then its aliases, in lower case
 * @param example an expression that calls it, or for an aggregate or window function a whole query
 * @param takesIgnoreNulls whether IGNORE NULLS or RESPECT NULLS may follow a call
 * @param takesKeywords whether a call may name arguments as it likes. The binder finds them marked by {@link Keyword}.
 * @param parameters those that a call may name with {@code =>}, in order. Most functions have none.
 * @param overloads its signatures, if their types are fixed
 */
public record FunctionDefinition(
        List<String> names,
        int minArguments,
        int maxArguments,
        String doc,
        String example,
        boolean takesIgnoreNulls,
        boolean takesKeywords,
        Naming naming,
        List<Parameter> parameters,
        List<Overload> overloads,
        Binder binder) {
    /** A parameter that has a name. A call may leave it out if it has a default. */
    public record Parameter(String name, @Nullable Literal orElse) {}

    public static Builder named(String... names) {
        return new Builder(List.of(names));
    }

    /** The same function, bound in another way. */
    public FunctionDefinition withBinder(Binder other) {
        return new FunctionDefinition(
                names,
                minArguments,
                maxArguments,
                doc,
                example,
                takesIgnoreNulls,
                takesKeywords,
                naming,
                parameters,
                overloads,
                other);
    }

    public Expression bindScalar(Invocation call) {
        Expression bound = bind(call, () -> ((Binder.OfScalar) binder).bind(call));
        return bound instanceof Call made
                        && made.name().equals(call.name())
                        && made.arguments().size() < call.count()
                        && !call.arguments().contains(made)
                ? made.writtenWith(call.arguments())
                : bound;
    }

    public Expression bindWithRowId(Invocation call, Expression rowId) {
        return bind(call, () -> ((Binder.OfRowId) binder).bind(call, rowId));
    }

    public Expression bindHigherOrder(Invocation call, List<Lambda> functions) {
        call.checkCount(call.count() + functions.size(), minArguments, maxArguments);
        return ((Binder.OfHigherOrder) binder).binder().apply(call, functions);
    }

    public AggregateCall bindAggregate(Invocation call) {
        return bind(call, () -> ((Binder.OfAggregate) binder).bind(call));
    }

    public AggregateCall bindAggregate(Invocation call, WithinGroup order) {
        return binder instanceof Binder.OfOrdered ordered
                ? bind(call, () -> ordered.bind(call, order))
                : bindAggregate(call);
    }

    public WindowCall bindWindow(Invocation call, Frame frame) {
        return bind(call, () -> ((Binder.OfWindow) binder).bind(call, frame));
    }

    public Expression bindGenerator(Invocation call) {
        return bind(call, () -> ((Binder.OfGenerator) binder).bind(call));
    }

    private <T> T bind(Invocation call, Supplier<T> bind) {
        call.checkCount(call.count(), minArguments, maxArguments);
        try {
            return bind.get();
        } catch (RuntimeException e) {
            throw Failures.explain(e, call.name());
        }
    }

    /** Declares a function. It takes one argument unless told otherwise. */
    public static final class Builder {
        private final List<String> names;
        private final List<Parameter> parameters = new ArrayList<>();
        private List<Overload> overloads = List.of();
        private int min = 1;
        private int max = 1;
        private String doc = "";
        private String example = "";
        private boolean takesIgnoreNulls;
        private boolean takesKeywords;
        private Naming naming = Naming.CALL;

        private Builder(List<String> names) {
            this.names = names;
        }

        @CanIgnoreReturnValue
        public Builder arguments(int count) {
            return arguments(count, count);
        }

        @CanIgnoreReturnValue
        public Builder arguments(int least, int most) {
            min = least;
            max = most;
            return this;
        }

        @CanIgnoreReturnValue
        public Builder argumentsFrom(int least) {
            return arguments(least, Integer.MAX_VALUE);
        }

        @CanIgnoreReturnValue
        public Builder doc(String text) {
            doc = text;
            return this;
        }

        @CanIgnoreReturnValue
        public Builder example(String sql) {
            example = sql;
            return this;
        }

        @CanIgnoreReturnValue
        public Builder takesIgnoreNulls() {
            takesIgnoreNulls = true;
            return this;
        }

        @CanIgnoreReturnValue
        public Builder takesKeywords() {
            takesKeywords = true;
            return this;
        }

        @CanIgnoreReturnValue
        public Builder naming(Naming rule) {
            naming = rule;
            return this;
        }

        /** Names the next parameter. */
        @CanIgnoreReturnValue
        public Builder parameter(String name) {
            parameters.add(new Parameter(name, null));
            return this;
        }

        /** Names the next parameter, which a call with named arguments may skip. */
        @CanIgnoreReturnValue
        public Builder parameter(String name, Literal orElse) {
            parameters.add(new Parameter(name, orElse));
            return this;
        }

        public FunctionDefinition scalar(Binder.OfScalar binder) {
            return build(binder);
        }

        public FunctionDefinition ofRowId(Binder.OfRowId binder) {
            return build(binder);
        }

        /**
         * A program's function. If it is not deterministic, each call has a number of its own for its kernel to hold, and
         * one more argument, the row's id, which the kernel ignores and which ties the call to its place in the plan.
         */
        public FunctionDefinition ofProgram(boolean deterministic, BiFunction<Invocation, Long, Call> binder) {
            if (deterministic) {
                return scalar(invocation -> binder.apply(invocation, 0L));
            }
            return ofRowId((invocation, rowId) -> {
                Call call = binder.apply(invocation, invocation.context().nextSeed());
                return call.withChildren(Stream.concat(call.arguments().stream(), Stream.of(rowId))
                        .toList());
            });
        }

        /** A function of so many values, and then of lambdas. */
        public FunctionDefinition higherOrder(int operands, BiFunction<Invocation, List<Lambda>, Expression> binder) {
            return build(new Binder.OfHigherOrder(operands, binder));
        }

        public FunctionDefinition aggregate(Binder.OfAggregate binder) {
            return build(binder);
        }

        public FunctionDefinition window(Binder.OfWindow binder) {
            return build(binder);
        }

        public FunctionDefinition generator(Binder.OfGenerator binder) {
            return build(binder);
        }

        /** A scalar function of fixed signatures, which also give its number of arguments and its column name. */
        public FunctionDefinition overloads(Overload... signatures) {
            overloads = List.of(signatures);
            min = Integer.MAX_VALUE;
            max = 0;
            for (Overload overload : overloads) {
                min = Math.min(min, overload.required());
                max = Math.max(max, overload.parameters().size());
            }
            naming = (name, arguments) -> Naming.CALL.of(name, withDefaults(overloads, arguments));

            return scalar(call -> Overload.bind(overloads, call));
        }

        private static List<String> withDefaults(List<Overload> overloads, List<String> arguments) {
            List<String> all = new ArrayList<>(arguments);
            overloads.stream()
                    .filter(overload -> overload.takes(arguments.size()))
                    .limit(1)
                    .flatMap(overload -> overload.parameters().stream().skip(arguments.size()))
                    .forEach(parameter -> all.add(Objects.requireNonNull(parameter.orElse())));
            return all;
        }

        private FunctionDefinition build(Binder binder) {
            return new FunctionDefinition(
                    names,
                    min,
                    max,
                    doc,
                    example,
                    takesIgnoreNulls,
                    takesKeywords,
                    naming,
                    List.copyOf(parameters),
                    overloads,
                    binder);
        }
    }
}
