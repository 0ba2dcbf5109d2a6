package dev.mullion.driver;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one INSERT of the rows of a batch, since each INSERT is a commit and a file of its own. */
final class MergedInsert {
    /** Decimals with no more digits than this always have a common type that holds them all. */
    private static final int MERGEABLE_DIGITS = DecimalType.MAX_PRECISION / 2;

    private final Statement.Insert first;
    private final Relation.Values firstValues;
    private final List<Expr> rows;
    private final List<DataType> types;

    private MergedInsert(Statement.Insert first, Relation.Values values, List<Literal> parameters) {
        this.first = first;
        firstValues = values;
        rows = new ArrayList<>(values.rows());
        types = new ArrayList<>(parameters.stream().map(MergedInsert::typeOf).toList());
    }

    /** Null unless the statement is an {@code INSERT INTO ... VALUES} whose rows hold parameters. */
    static @Nullable MergedInsert of(Parsed statement) {
        return !statement.parameters().isEmpty()
                        && statement.syntax() instanceof Statement.Inserts(List<Statement.Insert> all)
                        && all.size() == 1
                        && all.getFirst().target() instanceof InsertTarget.Table table
                        && !table.overwrite()
                        && all.getFirst().query() instanceof Relation.Values values
                ? new MergedInsert(all.getFirst(), values, statement.parameters())
                : null;
    }

    /** Takes the same text with other values, unless they name another target, or the common type would change a value. */
    boolean add(Parsed statement) {
        MergedInsert next = of(statement);
        if (next == null || !next.first.target().equals(first.target())) {
            return false;
        }
        for (int i = 0; i < types.size(); i++) {
            DataType type = next.types.get(i);
            if (types.get(i) == ScalarType.NULL) {
                types.set(i, type);
            } else if (type != ScalarType.NULL && !type.equals(types.get(i))) {
                return false;
            }
        }
        rows.addAll(next.rows);

        return true;
    }

    private static DataType typeOf(Literal value) {
        return value.type() instanceof DecimalType decimal && decimal.precision() <= MERGEABLE_DIGITS
                ? new DecimalType(MERGEABLE_DIGITS, 0)
                : value.type();
    }

    Parsed whole() {
        Relation values = new Relation.Values(rows, firstValues.columns(), firstValues.position());
        return new Parsed(
                new Statement.Inserts(List.of(new Statement.Insert(first.target(), values, first.position()))),
                List.of());
    }
}
