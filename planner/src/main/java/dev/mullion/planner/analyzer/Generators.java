package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_INLINE_TABLE;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNSUPPORTED_EXPR_FOR_OPERATOR;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.definition.Binder;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Resolves the calls that make rows where they stand in a FROM clause, and refuses them where they cannot stand. */
final class Generators {
    private static final Condition UNSUPPORTED_GENERATOR = new Condition("UNSUPPORTED_GENERATOR", "42K0E");
    private static final Condition MULTI_ALIAS_WITHOUT_GENERATOR =
            new Condition("MULTI_ALIAS_WITHOUT_GENERATOR", "42K0E");
    private static final Condition ROUTINE_NOT_FOUND = new Condition("ROUTINE_NOT_FOUND", "42883");

    private Generators() {}

    static boolean isGenerator(String name) {
        return FunctionTable.find(name)
                .filter(function -> function.binder() instanceof Binder.OfGenerator)
                .isPresent();
    }

    static Resolved lateralView(Relation.LateralView view, Environment environment) {
        String name = view.generator().name();
        if (!isGenerator(name)) {
            throw (FunctionTable.find(name).isPresent()
                            ? UNSUPPORTED_GENERATOR.sub("NOT_GENERATOR")
                            : ROUTINE_NOT_FOUND)
                    .error("LATERAL VIEW needs a function that makes rows, such as explode. %s is none.", name)
                    .at(view.generator().position());
        }
        Resolved input = Relations.resolveInput(view.input(), environment);
        Block block = new Block(environment, input.scope());
        Generator generator = Generator.bind(view.generator(), view.isOuter(), block.binder(Clause.GENERATOR))
                .named(view.columns());
        Scope added = Scope.of(generator.columns(), List.of(view.table()), environment);
        return new Resolved(
                generator.over(block.extend(input.plan()), UnaryOperator.identity()),
                new Scope(Lists.concat(input.scope().entries(), added.entries()), environment));
    }

    static Resolved tableFunction(Relation.TableFunction function, Environment environment) {
        List<Expr> arguments =
                function.arguments().stream().map(Generators::value).toList();
        Expr.Call call = new Expr.Call(function.name().toLowerCase(Locale.ROOT), arguments, function.position());
        return rowsOf(call, Block.withoutInput(environment), Inline.ONE_ROW);
    }

    /** The rows that the call makes of those of the block's input, without the input's columns. */
    static Resolved rowsOf(Expr.Call call, Block block, Plan input) {
        Generator generator = Generator.bind(call, false, block.binder(Clause.GENERATOR));
        return new Resolved(
                generator.over(block.extend(input), UnaryOperator.identity()),
                Scope.of(generator.columns(), List.of(), block.environment));
    }

    /** A generator takes no table, so a query among its arguments is a value. */
    static Expr value(Relation.Argument argument) {
        Expr value = switch (argument) {
            case Relation.Argument.Value written -> written.value();
            case Relation.Argument.Rows rows -> new Expr.ScalarQuery(rows.rows(), rows.position());
        };
        String parameter = argument.parameter();
        return parameter == null ? value : new Expr.NamedArgument(parameter, value, argument.position());
    }

    static MullionException misplaced(String function, Clause clause) {
        Condition condition = switch (clause) {
            case GROUP_BY, GROUP_BY_POSITION -> UNSUPPORTED_EXPR_FOR_OPERATOR;
            case VALUES -> INVALID_INLINE_TABLE.sub("CANNOT_EVALUATE_EXPRESSION_IN_INLINE_TABLE");
            case SELECT, GENERATOR, AGGREGATE_ARGUMENT, OVER -> UNSUPPORTED_GENERATOR.sub("NESTED_IN_EXPRESSIONS");
            default -> UNSUPPORTED_GENERATOR.sub("OUTSIDE_SELECT");
        };
        return condition.error("%s makes rows, so it stands only by itself: in a select list, or in FROM.", function);
    }

    static MullionException severalNames() {
        return MULTI_ALIAS_WITHOUT_GENERATOR.error(
                "A list of names can only follow a function that makes rows, such as explode.");
    }
}
