package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a long run of computed columns in few projections, since each projection passes on every column again. */
final class Projections {
    private static final int MAX_COPIED_PARTS = 64;

    private Projections() {}

    /** The projection with further outputs that may read its own, or null if that would compute a value twice. */
    static @Nullable Plan merged(Project below, List<Named<Expression>> computed) {
        Set<Column> read = new HashSet<>();
        computed.forEach(output -> output.value().collectColumns(read));
        Map<Column, Expression> copied = new HashMap<>();
        IndexedList<Named<Expression>> outputs = below.outputs() instanceof IndexedList<Named<Expression>> indexed
                ? indexed
                : new IndexedList<>(below.outputs(), Named::column);
        for (Column column : read) {
            for (int position : outputs.positionsOf(column)) {
                if (!column.equals(outputs.get(position).value())) {
                    copied.put(column, outputs.get(position).value());
                }
            }
        }
        Set<Column> alwaysRead = new HashSet<>();
        computed.forEach(output -> collectAlwaysRead(output.value(), alwaysRead));
        // Equal parts of a projection are computed once, unless they stand only in different branches.
        if (!alwaysRead.containsAll(copied.keySet())
                || !copied.values().stream().allMatch(Projections::canBeCopied)) {
            return null;
        }
        for (Named<Expression> output : computed) {
            outputs = outputs.plus(new Named<>(output.column(), output.value().replacing(copied)));
        }
        return new Project(below.input(), outputs);
    }

    private static void collectAlwaysRead(Expression value, Set<Column> columns) {
        switch (value) {
            case Column column -> columns.add(column);
            case Call call -> call.arguments().forEach(argument -> collectAlwaysRead(argument, columns));
            default -> value.children().stream().findFirst().ifPresent(first -> collectAlwaysRead(first, columns));
        }
    }

    /** A program's function may give another value each time. */
    private static boolean canBeCopied(Expression value) {
        return value.parts() <= MAX_COPIED_PARTS
                && !(value instanceof Call call && call.kernel().needsEachRow())
                && value.children().stream().allMatch(Projections::canBeCopied);
    }
}
