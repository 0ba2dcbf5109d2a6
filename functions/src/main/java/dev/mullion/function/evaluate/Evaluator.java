package dev.mullion.function.evaluate;

import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Case;
import dev.mullion.function.expression.Coalesce;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes expressions over batches. It remembers work between batches, so one thread uses it at a time. */
public final class Evaluator {
    /** About how much larger the elements of a literal are than those of a vector. */
    private static final int BOXED_GROWTH = 8;

    private static final int SHORT_CHAIN = 8;

    private final UnparsedValues unparsed;
    private final Map<Expression, Step> steps = new HashMap<>();
    private final List<Step> inputs = new ArrayList<>();
    private final List<Step> outputs;
    private final Pieces pieces = new Pieces();

    /** Prepares for batches whose columns are {@code input}. */
    public Evaluator(List<? extends Expression> expressions, List<Column> input, UnparsedValues unparsed) {
        this.unparsed = unparsed;
        for (Column column : input) {
            inputs.add(steps.computeIfAbsent(column, key -> new Input(column)));
        }
        outputs = compile(expressions);
    }

    /** The value of an expression that reads no column. */
    public static Literal fold(Expression expression, UnparsedValues unparsed) {
        if (expression instanceof Literal literal) {
            return literal;
        }
        Vector value = valueOf(expression, unparsed);
        if (value.layout() != Layout.BYTES) {
            BatchLimit.check(BOXED_GROWTH * CallStep.variableBytes(value), 1);
        }
        return new Literal(Values.get(value, 0, expression.type()), expression.type());
    }

    /** A row for each of some expressions that read no column. Unlike a literal, it keeps bytes that are not UTF-8. */
    public static Vector column(DataType type, List<Expression> constants, UnparsedValues unparsed) {
        if (constants.stream().allMatch(Literal.class::isInstance)) {
            List<@Nullable Object> values = new ArrayList<>();
            constants.forEach(constant -> values.add(((Literal) constant).value()));
            return Values.toVector(type, values);
        }
        List<Vector> rows = new ArrayList<>();
        for (Expression constant : constants) {
            rows.add(
                    constant instanceof Literal literal
                            ? Values.constant(type, literal.value(), 1)
                            : valueOf(constant, unparsed));
        }
        return Vectors.concat(rows).flatten();
    }

    private static Vector valueOf(Expression constant, UnparsedValues unparsed) {
        return new Evaluator(List.of(constant), List.of(), unparsed)
                .evaluate(new Batch(1))
                .column(0);
    }

    /** A column for each expression. The batch has at least one row. */
    public Batch evaluate(Batch batch) {
        List<Batch> parts = new ArrayList<>(1);
        parts.add(pieces.next(batch, 0, this::evaluateAll).value());
        long bytes = 0;
        for (int from = parts.getLast().size();
                from < batch.size();
                from += parts.getLast().size()) {
            bytes += BatchSizes.flat(parts.getLast());
            BatchLimit.checkJoined(bytes, from);
            parts.add(pieces.next(batch, from, this::evaluateAll).value());
        }
        return Batch.concat(parts);
    }

    /** As {@link #evaluate}, for the rows from {@code from} on, or only the first of them if their values are large. */
    public Batch evaluateSome(Batch batch, int from) {
        return pieces.next(batch, from, rows -> checkCopies(evaluateAll(rows)).withSteps(rows.steps()))
                .value();
    }

    /** Whoever takes a new constant or dictionary is likely to copy its value for each row. */
    private Batch checkCopies(Batch result) {
        for (int i = 0; i < result.width(); i++) {
            Vector column = result.column(i);
            if (!(column instanceof FlatVector) && result.size() > 1 && !(outputs.get(i) instanceof Input)) {
                BatchLimit.check(CallStep.variableBytes(column), result.size());
            }
        }
        return result;
    }

    private Batch evaluateAll(Batch batch) {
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
        IntStream.Builder survivors = IntStream.builder();
        for (int from = 0; from < batch.size(); ) {
            Pieces.Piece<int @Nullable []> piece = pieces.<int @Nullable []>next(batch, from, this::selectAmongAll);
            int[] rows = piece.value();
            if (piece.rows() == batch.size()) {
                return rows;
            }
            for (int row : rows == null ? Rows.range(0, piece.rows()) : rows) {
                survivors.add(from + row);
            }
            from += piece.rows();
        }
        return survivors.build().toArray();
    }

    private int @Nullable [] selectAmongAll(Batch batch) {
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

    /** A column whose value the batch gives. */
    private record Input(Column column) implements Step {
        @Override
        public Vector compute(Selection rows) {
            throw new IllegalStateException("no value for " + column);
        }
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
            } else if (step instanceof CallStep call) {
                call.isShared = true;
            }
            compiled.add(step);
        }
        return compiled;
    }

    /** A long chain of {@code ||} is one step, which copies each piece once. */
    private static List<Expression> operands(Call call) {
        if (call.depth() <= SHORT_CHAIN || !call.kernel().isAssociative()) {
            return call.arguments();
        }
        List<Expression> operands = new ArrayList<>();
        addOperands(call, operands);
        return operands;
    }

    private static void addOperands(Call call, List<Expression> operands) {
        for (Expression argument : call.arguments()) {
            if (argument instanceof Call inner && inner.kernel().equals(call.kernel())) {
                addOperands(inner, operands);
            } else {
                operands.add(argument);
            }
        }
    }

    private Step compile(Expression expression) {
        List<Step> children = compile(expression instanceof Call call ? operands(call) : expression.children());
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
