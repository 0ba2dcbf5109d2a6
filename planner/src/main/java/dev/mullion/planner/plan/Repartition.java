package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** The same rows in other parts. The input is no stream. */
public record Repartition(Plan input, Scheme scheme) implements Plan {
    /** Which part a row goes to. */
    public sealed interface Scheme {}

    /** Equal keys meet in one part. The number of parts follows from the number of rows. */
    public record ByKey(List<Expression> keys) implements Scheme {}

    /** Each part has a range of the key, in order. The number of parts follows from the number of rows. */
    public record ByRange(SortKey key) implements Scheme {}

    /** Each row goes to the part that an INT from 0 to {@code parts - 1} names. */
    public record ByNumber(int parts, Expression part) implements Scheme {}

    /** Rows are dealt to the parts in turn. */
    public record InTurn(int parts) implements Scheme {}

    /** Neighbouring parts are joined until there are at most so many. */
    public record Coalesced(int parts) implements Scheme {}

    @Override
    public List<Column> columns() {
        return input.columns();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Repartition(inputs.getFirst(), scheme);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Repartition(
                input,
                switch (scheme) {
                    case ByKey(List<Expression> keys) ->
                        new ByKey(keys.stream().map(rewrite).toList());
                    case ByRange(SortKey key) -> new ByRange(new SortKey(rewrite.apply(key.value()), key.order()));
                    case ByNumber(int parts, Expression part) -> new ByNumber(parts, rewrite.apply(part));
                    case InTurn same -> same;
                    case Coalesced same -> same;
                });
    }
}
