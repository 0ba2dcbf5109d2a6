package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Unnest;
import dev.mullion.planner.syntax.Expr;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A bound call that makes rows, and the columns that will hold them. */
record Generator(List<Expression> arguments, Expression rows, boolean isOuter, List<Column> columns) {
    private static final Condition UDTF_ALIAS_NUMBER_MISMATCH = new Condition("UDTF_ALIAS_NUMBER_MISMATCH", "42802");

    /** With {@code keepsRows}, any generator gives a row of nulls rather than none. */
    static Generator bind(Expr.Call written, boolean keepsRows, ExpressionBinder binder) {
        try {
            FunctionDefinition function = written.own() != null ? written.own() : CallBinder.definition(written.name());
            CallBinder.checkModifiers(written, null);
            Expr.Call call = NamedArguments.inOrder(written, function);
            CallBinder calls = new CallBinder(binder);
            Invocation invocation = calls.invocation(call, calls.arguments(call));
            Expression rows = function.bindGenerator(invocation);
            boolean isOuter = keepsRows || ((Binder.OfGenerator) function.binder()).isOuter();
            ArrayType array = (ArrayType) rows.type();
            List<Column> columns = ((StructType) array.element())
                    .fields().stream()
                            .map(field -> Column.fresh(
                                    field.name(), field.type(), field.nullable() || array.containsNull() || isOuter))
                            .toList();
            return new Generator(invocation.arguments(), rows, isOuter, columns);
        } catch (MullionException error) {
            throw error.at(written.position());
        }
    }

    /** This generator with other names for its columns, unless there are none. */
    Generator named(List<String> names) {
        if (names.isEmpty()) {
            return this;
        }
        if (names.size() != columns.size()) {
            throw UDTF_ALIAS_NUMBER_MISMATCH.error(
                    "The names (%s) do not fit the generator's columns (%s).",
                    String.join(", ", names), columns.stream().map(Column::name).collect(Collectors.joining(", ")));
        }
        List<Column> renamed = IntStream.range(0, names.size())
                .mapToObj(index -> columns.get(index).withName(names.get(index)))
                .toList();
        return new Generator(arguments, rows, isOuter, renamed);
    }

    Plan over(Plan input, UnaryOperator<Expression> rewrite) {
        return new Unnest(input, rewrite.apply(rows), isOuter, columns);
    }
}
