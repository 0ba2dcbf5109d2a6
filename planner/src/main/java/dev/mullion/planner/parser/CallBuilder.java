package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.ArgumentContext;
import dev.mullion.planner.parser.SqlGrammar.CallContext;
import dev.mullion.planner.parser.SqlGrammar.ClauseContext;
import dev.mullion.planner.parser.SqlGrammar.NullsContext;
import dev.mullion.planner.parser.SqlGrammar.TrimFromContext;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Builds function calls, and turns the forms with words between their arguments into ordinary calls. */
final class CallBuilder {
    private static final Set<String> TIMESTAMP_UNITS = Set.of(
            "YEAR",
            "QUARTER",
            "MONTH",
            "WEEK",
            "DAY",
            "DAYOFYEAR",
            "HOUR",
            "MINUTE",
            "SECOND",
            "MILLISECOND",
            "MICROSECOND");

    private final Source source;
    private final ExpressionBuilder expressions;
    private final TypeBuilder types;
    private final WindowBuilder windows;

    CallBuilder(Source source, ExpressionBuilder expressions, TypeBuilder types, WindowBuilder windows) {
        this.source = source;
        this.expressions = expressions;
        this.types = types;
        this.windows = windows;
    }

    Expr call(CallContext tree) {
        String name = ((tree.database == null ? "" : Names.of(tree.database.start) + ".") + Names.of(tree.name()))
                .toLowerCase(Locale.ROOT);
        Position position = source.at(tree);
        if (name.equals("cast") || name.equals("try_cast")) {
            return cast(tree, name.equals("try_cast"));
        }
        List<Expr> arguments = new ArrayList<>();
        for (ArgumentContext argument : tree.argument()) {
            arguments.add(argument(name, argument));
        }
        if (!tree.clause().isEmpty()) {
            name = switch (name) {
                case "substr" -> "substring";
                case "floor" -> "time_floor";
                case "ceil", "ceiling" -> "time_ceil";
                default -> name;
            };
            addClauses(name, tree.clause(), arguments);
        } else if (arguments.size() == 3) {
            name = readUnit(name, arguments);
        }
        Expr.Call call = new Expr.Call(name, arguments, modifiers(tree), position);
        return tree.window() == null ? call : new Expr.Over(call, windows.window(tree.window()), position);
    }

    Expr trim(TrimFromContext tree) {
        String name = tree.LEADING() != null ? "ltrim" : tree.TRAILING() != null ? "rtrim" : "trim";
        Expr text = expressions.value(tree.text);
        List<Expr> arguments =
                tree.characters == null ? List.of(text) : List.of(expressions.value(tree.characters), text);
        return new Expr.Call(name, arguments, source.at(tree));
    }

    private Expr cast(CallContext tree, boolean isTry) {
        // The name, the two brackets and the one argument.
        if (tree.getChildCount() != 4 || tree.argument(0).type() == null) {
            throw PARSE_SYNTAX_ERROR
                    .error("A cast is written CAST(value AS type).")
                    .at(source.at(tree));
        }
        ArgumentContext argument = tree.argument(0);
        return new Expr.Cast(
                expressions.expression(argument.expression()),
                types.type(argument.type()),
                types.precision(argument.type()),
                isTry,
                source.at(tree));
    }

    private Expr argument(String function, ArgumentContext tree) {
        Expr value = expressions.expression(tree.expression());
        if (tree.FAT_ARROW() != null) {
            return new Expr.NamedArgument(Names.of(tree.name()), value, source.at(tree));
        }
        if (tree.ARROW() != null) {
            List<String> parameters = tree.name() != null
                    ? List.of(Names.of(tree.name()))
                    : Names.of(tree.names().name());
            return new Expr.Lambda(parameters, value, source.at(tree));
        }
        if (tree.type() == null) {
            return value;
        }
        if (!function.equals("struct") || tree.type().start != tree.stop) {
            throw misplaced("AS", function, source.at(tree.AS().getSymbol()));
        }
        return new Expr.Alias(value, Names.of(tree.stop), source.at(tree));
    }

    private void addClauses(String function, List<ClauseContext> clauses, List<Expr> arguments) {
        List<Integer> words = switch (function) {
            case "extract" -> List.of(SqlLexer.FROM);
            case "substring" -> List.of(SqlLexer.FROM, SqlLexer.FOR);
            case "overlay" -> List.of(SqlLexer.PLACING, SqlLexer.FROM, SqlLexer.FOR);
            case "time_floor", "time_ceil" -> List.of(SqlLexer.TO);
            default -> List.of();
        };
        for (ClauseContext clause : clauses) {
            int index = arguments.size() - 1;
            if (index >= words.size() || words.get(index) != clause.keyword.getType()) {
                throw misplaced(Tokens.upper(clause.keyword), function, source.at(clause.keyword));
            }
            arguments.add(expressions.value(clause.value()));
        }
        int unit = function.equals("extract") ? 0 : words.contains(SqlLexer.TO) ? 1 : -1;
        if (unit >= 0
                && arguments.get(unit) instanceof Expr.Name(List<String> parts, Expr.Origin origin, Position position)
                && parts.size() == 1) {
            arguments.set(unit, ExpressionBuilder.string(parts.getFirst(), position));
        }
    }

    /** Makes a string of the unit in {@code timestampadd(DAY, ...)} and its kin, and returns the function's name. */
    private static String readUnit(String name, List<Expr> arguments) {
        String function = switch (name) {
            case "timestampadd", "dateadd", "date_add" -> "timestampadd";
            case "timestampdiff", "datediff", "date_diff", "timediff" -> "timestampdiff";
            default -> null;
        };
        if (function == null) {
            return name;
        }
        Expr first = arguments.getFirst();
        if (first instanceof Expr.Literal literal && literal.value() instanceof String) {
            throw Condition.INVALID_PARAMETER_VALUE
                    .sub("DATETIME_UNIT")
                    .error("The unit of %s is written without quotes, as in %s(DAY, ...).", name, name)
                    .at(first.position());
        }
        if (first instanceof Expr.Name(List<String> parts, Expr.Origin origin, Position position)
                && parts.size() == 1
                && TIMESTAMP_UNITS.contains(parts.getFirst().toUpperCase(Locale.ROOT))) {
            arguments.set(0, ExpressionBuilder.string(parts.getFirst(), position));
            return function;
        }
        if (name.equals(function) || name.equals("timediff")) {
            // Spark knows these names only together with a unit.
            throw Condition.UNRESOLVED_ROUTINE
                    .error("The first argument of %s must be a unit.", name)
                    .at(first.position())
                    .hint("The units are "
                            + String.join(
                                    ", ", TIMESTAMP_UNITS.stream().sorted().toList()) + ".");
        }
        return name;
    }

    private Expr.Modifiers modifiers(CallContext tree) {
        boolean distinct = tree.quantifier() != null && tree.quantifier().DISTINCT() != null;
        boolean ignoreNulls = false;
        for (NullsContext nulls : tree.nulls()) {
            ignoreNulls |= nulls.IGNORE() != null;
        }
        return new Expr.Modifiers(
                distinct, expressions.optional(tree.filter), ignoreNulls, windows.orderBy(tree.orderBy()));
    }

    private static MullionException misplaced(String word, String function, Position position) {
        return PARSE_SYNTAX_ERROR
                .error("Did not expect %s here in a call of %s. Expected ',' or ')'.", word, function)
                .at(position);
    }
}
