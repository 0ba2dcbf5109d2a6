package dev.mullion.planner.plan;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The pairs of rows for which the condition is true: the left columns, and then the right ones. The engine hashes on
 * the condition's {@code =} and {@code <=>} conjuncts between the sides, and builds its table from the right side.
 * A cross join is an inner join on TRUE.
 */
public record Join(Plan left, Plan right, Kind kind, Expression condition) implements Plan {
    /** What becomes of rows with and without a partner. */
    public enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        /** The left rows that have a partner, once each and without the right columns. */
        SEMI,
        /** The left rows that have no partner, without the right columns. */
        ANTI;

        /** Whether left rows without a partner come out beside nulls. */
        public boolean padsLeftRows() {
            return this == LEFT || this == FULL;
        }

        /** Whether right rows without a partner come out beside nulls. */
        public boolean padsRightRows() {
            return this == RIGHT || this == FULL;
        }

        public boolean hasRightColumns() {
            return this != SEMI && this != ANTI;
        }
    }

    /** The same join with its sides, and so its columns, the other way round. It is neither SEMI nor ANTI. */
    public Join mirrored() {
        Kind other = switch (kind) {
            case LEFT -> Kind.RIGHT;
            case RIGHT -> Kind.LEFT;
            default -> kind;
        };
        Plan first = right;
        Plan second = left;
        return new Join(first, second, other, condition);
    }

    @Override
    public List<Column> columns() {
        List<Column> columns = new ArrayList<>();
        collect(this, false, columns);
        return columns;
    }

    /** A chain of joins fills one list, so that its columns are not copied at each level. */
    private static void collect(Plan plan, boolean isPadded, List<Column> columns) {
        if (!(plan instanceof Join join)) {
            plan.columns().forEach(column -> columns.add(isPadded ? column.asNullable() : column));
            return;
        }
        collect(join.left, isPadded || join.kind.padsRightRows(), columns);
        if (join.kind.hasRightColumns()) {
            collect(join.right, isPadded || join.kind.padsLeftRows(), columns);
        }
    }

    @Override
    public List<Plan> inputs() {
        return List.of(left, right);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Join(inputs.getFirst(), inputs.getLast(), kind, condition);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Join(left, right, kind, rewrite.apply(condition));
    }
}
