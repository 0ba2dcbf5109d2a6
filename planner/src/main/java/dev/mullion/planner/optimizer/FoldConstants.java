package dev.mullion.planner.optimizer;

import dev.mullion.columns.error.MullionException;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.expression.Structs;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.planner.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes once what is the same for all rows. What fails is left for run time, since no row may ever reach it. */
final class FoldConstants implements Rule {
    private static final char REPLACEMENT_CHARACTER = '\uFFFD';

    @Override
    public Plan apply(Plan plan) {
        return plan.mapExpressions(FoldConstants::fold);
    }

    private static Expression fold(Expression expression) {
        return foldRoot(expression.mapChildren(FoldConstants::fold));
    }

    /** Folds an expression whose children are folded already. */
    static Expression foldRoot(Expression expression) {
        return switch (expression) {
            case Column column -> column;
            case Literal literal -> literal;
            case Call call -> foldCall(call);
            case Logical logical -> foldLogical(logical);
            case Case cases -> foldCase(cases.children());
            case Coalesce(List<Expression> values) -> foldCoalesce(values);
        };
    }

    private static Expression foldCall(Call call) {
        if (call.kernel() instanceof Structs.GetField(int index)
                && call.arguments().getFirst() instanceof Call struct
                && struct.kernel() instanceof Structs.Make) {
            return struct.arguments().get(index);
        }
        for (Expression argument : call.arguments()) {
            if (!(argument instanceof Literal)) {
                return call;
            }
        }
        if (call.kernel().expands() || call.kernel().needsEachRow()) {
            return call;
        }
        UnparsedValues unparsed = new UnparsedValues();
        try {
            Literal result = Evaluator.fold(call, unparsed);
            return unparsed.count() > 0 || mayHaveLostBytes(result.value()) ? call : result;
        } catch (MullionException refused) {
            return call;
        }
    }

    /** A SQL string may hold bytes that are not UTF-8, which a literal's Java string cannot. */
    private static boolean mayHaveLostBytes(@Nullable Object value) {
        return value instanceof List<?> parts
                ? parts.stream().anyMatch(FoldConstants::mayHaveLostBytes)
                : value instanceof String text && text.indexOf(REPLACEMENT_CHARACTER) >= 0;
    }

    private static Expression foldLogical(Logical logical) {
        List<Expression> open = new ArrayList<>();
        for (Expression condition : logical.children()) {
            if (!(condition instanceof Literal literal && literal.value() instanceof Boolean truth)) {
                open.add(condition);
            } else if (truth != logical.isAnd()) {
                return condition;
            }
        }
        return logical.withChildren(open);
    }

    private static Expression foldCase(List<Expression> parts) {
        List<Expression> open = new ArrayList<>();
        Expression otherwise = parts.getLast();
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            if (!(parts.get(i) instanceof Literal condition)) {
                open.addAll(parts.subList(i, i + 2));
            } else if (Boolean.TRUE.equals(condition.value())) {
                otherwise = parts.get(i + 1);
                break;
            }
        }
        open.add(otherwise);
        return open.size() == 1 ? otherwise : new Case(open);
    }

    private static Expression foldCoalesce(List<Expression> values) {
        List<Expression> open = new ArrayList<>();
        for (Expression value : values) {
            if (!(value instanceof Literal literal)) {
                open.add(value);
            } else if (literal.value() != null) {
                open.add(value);
                break;
            }
        }
        if (open.isEmpty()) {
            return values.getFirst();
        }
        return open.size() == 1 ? open.getFirst() : new Coalesce(open);
    }
}
