package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.INVALID_ESC;
import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.planner.parser.SqlGrammar.AllColumnsContext;
import dev.mullion.planner.parser.SqlGrammar.BetweenContext;
import dev.mullion.planner.parser.SqlGrammar.BranchContext;
import dev.mullion.planner.parser.SqlGrammar.CallContext;
import dev.mullion.planner.parser.SqlGrammar.CaseContext;
import dev.mullion.planner.parser.SqlGrammar.ColumnContext;
import dev.mullion.planner.parser.SqlGrammar.ConditionContext;
import dev.mullion.planner.parser.SqlGrammar.ConjunctionContext;
import dev.mullion.planner.parser.SqlGrammar.DottedNameContext;
import dev.mullion.planner.parser.SqlGrammar.ExpressionContext;
import dev.mullion.planner.parser.SqlGrammar.ExpressionsContext;
import dev.mullion.planner.parser.SqlGrammar.InContext;
import dev.mullion.planner.parser.SqlGrammar.IntervalLiteralContext;
import dev.mullion.planner.parser.SqlGrammar.IsContext;
import dev.mullion.planner.parser.SqlGrammar.LikeContext;
import dev.mullion.planner.parser.SqlGrammar.NumberContext;
import dev.mullion.planner.parser.SqlGrammar.ParameterContext;
import dev.mullion.planner.parser.SqlGrammar.ParenthesizedContext;
import dev.mullion.planner.parser.SqlGrammar.PositionInContext;
import dev.mullion.planner.parser.SqlGrammar.PredicateContext;
import dev.mullion.planner.parser.SqlGrammar.PrimaryContext;
import dev.mullion.planner.parser.SqlGrammar.SelectItemContext;
import dev.mullion.planner.parser.SqlGrammar.SelectItemsContext;
import dev.mullion.planner.parser.SqlGrammar.StarContext;
import dev.mullion.planner.parser.SqlGrammar.StringContext;
import dev.mullion.planner.parser.SqlGrammar.SubqueryContext;
import dev.mullion.planner.parser.SqlGrammar.SuffixContext;
import dev.mullion.planner.parser.SqlGrammar.TrimFromContext;
import dev.mullion.planner.parser.SqlGrammar.TypedLiteralContext;
import dev.mullion.planner.parser.SqlGrammar.ValueContext;
import dev.mullion.planner.syntax.Depth;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds expressions from their parse trees. Operators become calls of the functions that implement them. */
final class ExpressionBuilder {
    private final Source source;
    private final Depth depth;
    private final RelationBuilder relations;
    private final TypeBuilder types;
    private final WindowBuilder windows;
    private final CallBuilder calls;

    ExpressionBuilder(Source source, Depth depth, RelationBuilder relations) {
        this.source = source;
        this.depth = depth;
        this.relations = relations;
        types = new TypeBuilder(source);
        windows = new WindowBuilder(source, this);
        calls = new CallBuilder(source, this, types, windows);
    }

    WindowBuilder windows() {
        return windows;
    }

    Expr selectItem(SelectItemContext tree) {
        Expr value = expression(tree.expression());
        if (tree.names() != null) {
            return new Expr.MultiAlias(value, Names.listed(tree.names()), source.at(tree));
        }
        return tree.name() == null ? value : new Expr.Alias(value, Names.of(tree.name()), source.at(tree));
    }

    List<Expr> selectItems(SelectItemsContext tree) {
        List<Expr> items = new ArrayList<>();
        for (SelectItemContext item : tree.selectItem()) {
            items.add(selectItem(item));
        }
        return items;
    }

    List<Expr> expressions(@Nullable ExpressionsContext tree) {
        List<Expr> expressions = new ArrayList<>();
        if (tree != null) {
            for (ExpressionContext expression : tree.expression()) {
                expressions.add(expression(expression));
            }
        }
        return expressions;
    }

    @Nullable
    Expr optional(@Nullable ExpressionContext tree) {
        return tree == null ? null : expression(tree);
    }

    Expr expression(ExpressionContext tree) {
        List<Expr> alternatives = new ArrayList<>();
        for (ConjunctionContext conjunction : tree.conjunction()) {
            List<Expr> conditions = new ArrayList<>();
            for (ConditionContext condition : conjunction.condition()) {
                conditions.add(condition(condition));
            }
            alternatives.add(combine("and", conditions, source.at(conjunction)));
        }
        return combine("or", alternatives, source.at(tree));
    }

    Expr value(ValueContext tree) {
        Position position = source.at(tree);
        int levels = 1 + tree.suffix().size();
        depth.enter(levels, position);
        Expr value = tree.primary() != null
                ? suffixed(tree)
                : tree.prefix != null ? prefixed(tree, position) : infix(tree, position);
        depth.leave(levels);
        return value;
    }

    static Expr.Literal string(String text, @Nullable Position position) {
        return new Expr.Literal(text, ScalarType.STRING, position);
    }

    private static Expr combine(String operator, List<Expr> operands, Position position) {
        return operands.size() == 1 ? operands.getFirst() : new Expr.Call(operator, operands, position);
    }

    static Expr call(String name, Position position, Expr... arguments) {
        return new Expr.Call(name, List.of(arguments), position);
    }

    private static Expr negatedIf(boolean negated, Expr condition, Position position) {
        return negated ? call("not", position, condition) : condition;
    }

    private Expr condition(ConditionContext tree) {
        Position position = source.at(tree);
        if (tree.condition() != null) {
            depth.enter(1, position);
            Expr negated = call("not", position, condition(tree.condition()));
            depth.leave(1);
            return negated;
        }
        Expr value = value(tree.value());
        if (tree.predicate() == null) {
            return value;
        }
        depth.enter(1, position);
        Expr predicate = predicate(value, tree.predicate(), position);
        depth.leave(1);
        return predicate;
    }

    private Expr predicate(Expr value, PredicateContext tree, Position position) {
        boolean negated = tree.getToken(SqlLexer.NOT, 0) != null;
        return switch (tree) {
            case BetweenContext between ->
                negatedIf(
                        negated,
                        call("between", position, value, value(between.value(0)), value(between.value(1))),
                        position);
            case InContext in -> negatedIf(negated, in(value, in, position), position);
            case LikeContext like -> like(value, like, negated, position);
            case IsContext is -> is(value, is, negated, position);
            default -> throw new IllegalStateException(tree.getText());
        };
    }

    private Expr in(Expr value, InContext tree, Position position) {
        if (tree.query() != null) {
            return new Expr.InQuery(value, relations.query(tree.query()), position);
        }
        List<Expr> arguments = expressions(tree.expressions());
        arguments.addFirst(value);
        return new Expr.Call("in", arguments, position);
    }

    private Expr like(Expr value, LikeContext tree, boolean negated, Position position) {
        String name = tree.REGEXP() != null ? "rlike" : tree.operator.getText().toLowerCase(Locale.ROOT);
        Expr pattern = value(tree.value());
        if (pattern instanceof Expr.Call list
                && !name.equals("rlike")
                && List.of("any", "some", "all").contains(list.name())) {
            if (list.arguments().isEmpty() || tree.STRING() != null) {
                throw PARSE_SYNTAX_ERROR
                        .error("Expected a list of patterns, without ESCAPE.")
                        .at(list.position());
            }
            return new Expr.LikeList(
                    value, list.arguments(), list.name().equals("all"), negated, name.equals("ilike"), position);
        }
        if (tree.STRING() == null) {
            return negatedIf(negated, call(name, position, value, pattern), position);
        }
        String escape = LiteralBuilder.string(tree.STRING().getSymbol());
        Position place = source.at(tree.STRING().getSymbol());
        if (escape.length() != 1) {
            throw INVALID_ESC.error("ESCAPE takes exactly one character.").at(place);
        }
        return negatedIf(negated, call(name, position, value, pattern, string(escape, place)), position);
    }

    private Expr is(Expr value, IsContext tree, boolean negated, Position position) {
        if (tree.truth == null) {
            return negatedIf(!negated, call("<=>", position, value, value(tree.value())), position);
        }
        if (tree.TRUE() == null && tree.FALSE() == null) {
            return call(negated ? "isnotnull" : "isnull", position, value);
        }
        Expr truth = new Expr.Literal(tree.TRUE() != null, ScalarType.BOOLEAN, position);
        return negatedIf(negated, call("<=>", position, value, truth), position);
    }

    private Expr prefixed(ValueContext tree, Position position) {
        ValueContext operand = tree.value(0);
        if (tree.prefix.getType() == SqlLexer.DASH && operand.primary() instanceof NumberContext number) {
            return suffixed(
                    LiteralBuilder.number("-" + number.getText(), source.span(tree.start, number.stop)), operand);
        }
        return call(tree.prefix.getText(), position, value(operand));
    }

    private Expr infix(ValueContext tree, Position position) {
        Expr left = value(tree.value(0));
        Expr right = value(tree.value(1));
        String operator = tree.operator == null
                ? tree.shift().getText()
                : tree.operator.getText().toLowerCase(Locale.ROOT);
        return switch (operator) {
            case "!=", "<>" -> call("not", position, call("=", position, left, right));
            case "==" -> call("=", position, left, right);
            case "!<" -> call(">=", position, left, right);
            case "!>" -> call("<=", position, left, right);
            case "||" -> call("concat", position, left, right);
            default -> call(operator, position, left, right);
        };
    }

    private Expr suffixed(ValueContext tree) {
        return suffixed(primary(tree.primary()), tree);
    }

    private Expr suffixed(Expr primary, ValueContext tree) {
        Expr value = primary;
        VariantPathBuilder path = null;
        for (SuffixContext suffix : tree.suffix()) {
            Position position = source.span(tree.start, suffix.stop);
            if (suffix.COLON() != null) {
                path = new VariantPathBuilder(value);
            }
            Expr part = path == null ? null : path.follow(suffix, position);
            path = part == null ? null : path;
            if (part != null) {
                value = part;
            } else if (suffix.type() != null) {
                value = new Expr.Cast(
                        value, types.type(suffix.type()), types.precision(suffix.type()), false, position);
            } else if (suffix.value() != null) {
                value = new Expr.Extract(value, value(suffix.value()), position);
            } else if (value instanceof Expr.Name name) {
                value = suffix.star() != null
                        ? star(name.parts(), suffix.star(), position)
                        : longer(name, suffix, position);
            } else if (suffix.name() != null) {
                value = new Expr.Extract(value, string(Names.of(suffix.name()), source.at(suffix.name())), position);
            } else {
                throw PARSE_SYNTAX_ERROR
                        .error("Only the name of a table or a struct can stand before .*")
                        .at(source.at(suffix));
            }
        }
        return value;
    }

    private static Expr longer(Expr.Name name, SuffixContext suffix, Position position) {
        List<String> parts = new ArrayList<>(name.parts());
        parts.add(Names.of(suffix.name()));
        return new Expr.Name(parts, position);
    }

    private Expr star(List<String> qualifier, StarContext tree, Position position) {
        List<Expr.Name> except = new ArrayList<>();
        for (DottedNameContext name : tree.dottedName()) {
            except.add(new Expr.Name(Names.of(name.name()), source.at(name)));
        }
        return new Expr.Star(qualifier, except, position);
    }

    Expr primary(PrimaryContext tree) {
        Position position = source.at(tree);
        return switch (tree) {
            case ColumnContext column -> column(column, position);
            case NumberContext number -> LiteralBuilder.number(number.getText(), position);
            case StringContext strings -> adjacent(strings.STRING(), position);
            case CallContext call ->
                call.names() == null
                        ? calls.call(call)
                        : new Expr.MultiAlias(calls.call(call), Names.listed(call.names()), position);
            case ParenthesizedContext items -> parenthesized(items.selectItem(), position);
            case TypedLiteralContext typed ->
                LiteralBuilder.typed(typed.kind, LiteralBuilder.string(typed.stop), position);
            case IntervalLiteralContext interval -> IntervalBuilder.interval(interval.interval(), position);
            case AllColumnsContext all -> star(List.of(), all.star(), position);
            case CaseContext cases -> cases(cases, position);
            case SubqueryContext subquery -> {
                Relation query = relations.query(subquery.query());
                yield subquery.EXISTS() == null
                        ? new Expr.ScalarQuery(query, position)
                        : new Expr.Exists(query, position);
            }
            case PositionInContext in -> call("locate", position, value(in.value(0)), value(in.value(1)));
            case TrimFromContext trim -> calls.trim(trim);
            case ParameterContext parameter -> source.parameter(parameter.start, parameter.stop);
            default -> throw new IllegalStateException(tree.getText());
        };
    }

    private static Expr column(ColumnContext tree, Position position) {
        return switch (tree.start.getType()) {
            case SqlLexer.NULL -> new Expr.Literal(null, ScalarType.NULL, position);
            case SqlLexer.TRUE -> new Expr.Literal(true, ScalarType.BOOLEAN, position);
            case SqlLexer.FALSE -> new Expr.Literal(false, ScalarType.BOOLEAN, position);
            default -> new Expr.Name(List.of(Names.of(tree.name())), position);
        };
    }

    private static Expr adjacent(List<TerminalNode> strings, Position position) {
        StringBuilder text = new StringBuilder();
        for (TerminalNode string : strings) {
            text.append(LiteralBuilder.string(string.getSymbol()));
        }
        return string(text.toString(), position);
    }

    private Expr parenthesized(List<SelectItemContext> trees, Position position) {
        List<Expr> items = new ArrayList<>(trees.size());
        for (SelectItemContext item : trees) {
            items.add(selectItem(item));
        }
        if (items.size() > 1) {
            return new Expr.Row(items, position);
        }
        if (items.getFirst() instanceof Expr.Alias alias) {
            throw PARSE_SYNTAX_ERROR
                    .error("Did not expect the name %s here. Expected an operator or ')'.", alias.name())
                    .at(source.at(trees.getFirst().stop));
        }
        return items.getFirst();
    }

    private Expr cases(CaseContext tree, Position position) {
        Expr operand = optional(tree.operand);
        List<Expr.Branch> branches = new ArrayList<>();
        for (BranchContext branch : tree.branch()) {
            branches.add(new Expr.Branch(expression(branch.expression(0)), expression(branch.expression(1))));
        }
        return new Expr.Case(operand, branches, optional(tree.otherwise), position);
    }
}
