package dev.mullion.planner.analyzer;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation.Argument;
import java.util.List;

/** Binds a program's table function, which may take the rows of one table. */
public interface TableBinder extends Binder.OfGenerator {
    /**
     * What the function wants of its table, and how the call is then bound.
     *
     * @param select the columns that it reads, or none for all
     */
    record Demand(Argument.Partitions partitions, List<Expr> select, Binder.OfGenerator binder) {}

    /** Stands for a table among the arguments. Its own arguments are two structs: the row, and the key of its partition. */
    record Rows() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return arguments.column(0);
        }
    }

    Demand prepare(Invocation call);

    @Override
    default Expression bind(Invocation call) {
        return prepare(call).binder().bind(call);
    }
}
