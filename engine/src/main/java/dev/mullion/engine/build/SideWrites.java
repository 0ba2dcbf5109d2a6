package dev.mullion.engine.build;

import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.UntilOperator;
import dev.mullion.engine.sink.Write;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;
import java.util.Set;

/** Writes rows that a job sets aside, such as late ones, beside its result. */
final class SideWrites {
    private SideWrites() {}

    /** The {@code values} of those rows that have the struct from which they are computed. */
    static Flow stored(Flow rows, Column struct, List<Expression> values, BindContext context) {
        return rows.filter(List.of(FunctionTable.call("isnotnull", context, struct)), Set.of(struct))
                .project(
                        values,
                        values.stream()
                                .map(value -> Column.fresh("aside", value))
                                .toList());
    }

    /** Writes a stream until {@code root} ends, since a LIMIT can end the result while the steps below it could go on. */
    static Node until(Node root, String name, Node rows, Write write, Flow.Ids ids) {
        Node limited = new Node.Apply(
                ids.next(name),
                ignored -> new UntilOperator(),
                List.of(new Node.Input(rows, Exchange.GATHER), new Node.Input(root, Exchange.GATHER)));
        return WriteSteps.of(write, new Flow(limited, List.of(), ids));
    }
}
