package dev.mullion.function.evaluate;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes expressions over batches. It remembers work between batches, so one thread uses it at a time. */
public final class Evaluator {
    private final UnparsedValues unparsed;
    private final Map<Expression, Step> steps = new HashMap<>();
    private final List<Step> inputs = new ArrayList<>();
    private final List<Step> outputs;

    /** Prepares for batches whose columns are {@code input}. */
    public Evaluator(List<? extends Expression> expressions, List<Column> input, UnparsedValues unparsed) {
        this.unparsed = unparsed;
        for (Column column : input) {
            inputs.add(steps.computeIfAbsent(column, key -> rows -> {
                throw new IllegalStateException("no value for " + column);
            }));
        }
        outputs = compile(expressions);
    }

    /** The value of an expression that reads no column. */
    public static Literal fold(Expression expression, UnparsedValues unparsed) {
        if (expression instanceof Literal literal) {
            return literal;
        }
        Batch result = new Evaluator(List.of(expression), List.of(), unparsed).evaluate(new Batch(1));
        return new Literal(Values.get(result.column(0), 0, expression.type()), expression.type());
    }

    /** A column for each expression. The batch has at least one row. */
    public Batch evaluate(Batch batch) {
        Selection rows = selectAll(batch);
        Vector[] columns = new Vector[outputs.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = rows.valueOf(outputs.get(i));
        }
        return new Batch(batch.size(), columns);
    }

    /**
     * Takes the expressions as conditions, of which each sees only the rows that met those before it. Gives the rows
     * that meet them all, or null if every row does.
     */
    public int @Nullable [] select(Batch batch) {
        Selection rows = selectAll(batch);
        int[] survivors = null;
        for (int i = 0; i < outputs.size() && (survivors == null || survivors.length > 0); i++) {
            Vector condition =
                    (survivors == null ? rows : rows.narrow(survivors, survivors.length)).valueOf(outputs.get(i));
            if (condition instanceof ConstantVector constant && Rows.whereTrue(constant.value(), new int[1]) == 1) {
                continue;
            }
            int[] passed = new int[condition.size()];
            int count = Rows.whereTrue(condition, passed);
            if (count < passed.length) {
                survivors = survivors == null ? Arrays.copyOf(passed, count) : Rows.pick(survivors, passed, 0, count);
            }
        }
        return survivors;
    }

    private Selection selectAll(Batch batch) {
        Selection rows = new Selection(batch.size());
        for (int i = 0; i < inputs.size(); i++) {
            rows.put(inputs.get(i), batch.column(i));
        }
        return rows;
    }

    private List<Step> compile(List<? extends Expression> expressions) {
        List<Step> compiled = new ArrayList<>();
        for (Expression expression : expressions) {
            Step step = steps.get(expression);
            if (step == null) {
                step = compile(expression);
                steps.put(expression, step);
            }
            compiled.add(step);
        }
        return compiled;
    }

    private Step compile(Expression expression) {
        List<Step> children = compile(expression.children());
        return switch (expression) {
            case Column column -> throw new IllegalArgumentException("the input has no " + column);
            case Literal literal -> new LiteralStep(literal);
            case Call call -> new CallStep(call, children, unparsed);
            case Logical logical -> new LogicalStep(logical.isAnd(), children);
            case Case ignored -> Branches.firstTrue(children);
            case Coalesce ignored -> Branches.firstNotNull(children);
        };
    }
}
