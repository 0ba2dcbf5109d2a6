package dev.mullion.engine.operator;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.UserCode;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns each batch into another: filters, and rows written in the query. */
public final class MapOperator extends StatelessOperator {
    private final UnaryOperator<Batch> function;
    private final Output output;

    private MapOperator(OperatorContext context, UnaryOperator<Batch> function) {
        this.function = function;
        output = new Output(context);
    }

    public static OperatorFactory project(List<Column> input, List<Expression> values) {
        return context -> new ProjectOperator(new Evaluator(values, input, context.unparsed()), context);
    }

    /** A program's function, whose rows have no event time. */
    public static OperatorFactory of(UserCode.Code code) {
        return context -> new MapOperator(context, code::apply);
    }

    /** Passes on the rows that a table is about to get. */
    public static OperatorFactory countingWritten() {
        return context -> new MapOperator(context, batch -> {
            context.countWritten(batch.size());
            return batch;
        });
    }

    /** Keeps the columns {@code kept} of the rows that meet all the conditions. */
    public static OperatorFactory filter(List<Column> input, List<Expression> conditions, int[] kept) {
        return context -> {
            Evaluator evaluator = new Evaluator(conditions, input, context.unparsed());
            return new MapOperator(context, batch -> {
                int[] rows = evaluator.select(batch);
                Batch all = batch.select(kept).withSteps(batch.steps());
                return rows == null ? all : all.keep(rows, 0, rows.length);
            });
        };
    }

    /** Gives the rows for its one row of input. Evaluating them here puts their failures in the job's report. */
    public static OperatorFactory inline(List<DataType> types, List<List<Expression>> rows) {
        return context -> new MapOperator(context, ignored -> {
            Vector[] columns = new Vector[types.size()];
            for (int i = 0; i < columns.length; i++) {
                int column = i;
                columns[i] = Evaluator.column(
                        types.get(i), rows.stream().map(row -> row.get(column)).toList(), context.unparsed());
            }
            return new Batch(rows.size(), columns);
        });
    }

    @Override
    public void push(int input, Batch batch) {
        output.set(function.apply(batch));
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }
}
