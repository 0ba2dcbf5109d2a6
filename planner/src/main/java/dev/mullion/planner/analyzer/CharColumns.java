package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.syntax.CatalogColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules of CHAR(n) and VARCHAR(n), and the CHAR columns that one analysis has met. Their values are strings. */
final class CharColumns {
    private static final Set<String> COMPARISONS = Set.of("=", "==", "<=>", "<", "<=", ">", ">=", "in", "between");

    private final Map<Column, Integer> lengths = new HashMap<>();

    /** Notes which of a table's columns, as a query sees them, are CHAR. */
    void add(CatalogTable table, List<Column> columns) {
        for (int index = 0; index < table.columns().size(); index++) {
            CatalogColumn.Length length = table.columns().get(index).length();
            if (length != null && length.padded()) {
                lengths.put(columns.get(index), length.characters());
            }
        }
    }

    /** All of a table, whose CHAR columns are noted. */
    Scan scan(Table table) {
        Scan scan = Scan.of(table);
        for (int field : scan.fields()) {
            if (table.paddedLength(field) > 0) {
                lengths.put(scan.columns().get(field), table.paddedLength(field));
            }
        }
        return scan;
    }

    void inherit(Column from, Column to) {
        inherit(this, from, to);
    }

    void addAll(CharColumns other) {
        lengths.putAll(other.lengths);
    }

    /** {@code from} is a column of another analysis. */
    void inherit(CharColumns other, Column from, Column to) {
        Integer length = other.lengths.get(from);
        if (length != null) {
            lengths.put(to, length);
        }
    }

    /** In a comparison of CHAR columns with one another or with constants, all are padded to the longest. */
    List<Expression> aligned(String function, List<Expression> operands, Environment environment) {
        if (lengths.isEmpty()
                || !COMPARISONS.contains(function)
                || operands.stream().noneMatch(this::isChar)) {
            return operands;
        }
        int longest = operands.stream().mapToInt(this::lengthOf).max().orElseThrow();
        return operands.stream().anyMatch(operand -> lengthOf(operand) < 0)
                ? operands
                : operands.stream()
                        .map(operand -> lengthOf(operand) == longest ? operand : pad(operand, longest, environment))
                        .toList();
    }

    /** A value as it is read or stored. Files from elsewhere may hold one that is too long, which stays whole. */
    static Expression padded(Expression value, CatalogColumn column, Environment environment) {
        CatalogColumn.Length length = column.length();
        if (length == null || !length.padded()) {
            return value;
        }
        Expression width =
                environment.call("greatest", environment.call("length", value), Literal.of(length.characters()));
        return environment.call("rpad", value, width, Literal.of(" "));
    }

    /** A value as it is stored. Only spaces may be cut from its end. */
    static Expression fitted(Expression value, CatalogColumn column, Environment environment) {
        CatalogColumn.Length length = column.length();
        if (length == null) {
            return value;
        }
        Expression used = environment.call("length", environment.call("rtrim", value));
        Expression limit =
                Call.of("length_check", ScalarType.INT, new LengthCheck(column.name(), length.characters()), used);
        return padded(environment.call("substring", value, Literal.of(1), limit), column, environment);
    }

    private boolean isChar(Expression operand) {
        return operand instanceof Column column && lengths.containsKey(column);
    }

    /** Negative for an operand that keeps a comparison as it is. */
    private int lengthOf(Expression operand) {
        if (operand instanceof Column column) {
            return lengths.getOrDefault(column, -1);
        }
        boolean isText = operand.columns().isEmpty()
                && (operand.type() == ScalarType.STRING || operand.type() == ScalarType.NULL);
        return !isText ? -1 : Literals.fold(operand) instanceof String text ? text.codePointCount(0, text.length()) : 0;
    }

    private static Expression pad(Expression value, int length, Environment environment) {
        return environment.call("rpad", value, Literal.of(length), Literal.of(" "));
    }

    /** Gives the limit for each row, and refuses a length above it. */
    private record LengthCheck(String column, int limit) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            IntVector lengths = (IntVector) arguments.column(0).flatten();
            for (int row = 0; row < arguments.size(); row++) {
                if (!lengths.isNull(row) && lengths.values()[row] > limit) {
                    throw new Condition("EXCEED_LIMIT_LENGTH", "54006")
                            .error(
                                    "The column %s takes %d characters, but a value has %d.",
                                    Quoting.name(column), limit, lengths.values()[row]);
                }
            }
            return Values.constant(ScalarType.INT, limit, arguments.size());
        }
    }
}
