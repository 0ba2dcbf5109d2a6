package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.DUPLICATED_CTE_NAMES;
import static dev.mullion.planner.parser.ParseConditions.INCOMPATIBLE_JOIN_TYPES;
import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;
import static dev.mullion.planner.parser.ParseConditions.TRAILING_COMMA_IN_SELECT;

import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.ExpressionContext;
import dev.mullion.planner.parser.SqlGrammar.IntersectionContext;
import dev.mullion.planner.parser.SqlGrammar.JoinContext;
import dev.mullion.planner.parser.SqlGrammar.JoinKindContext;
import dev.mullion.planner.parser.SqlGrammar.JoinedContext;
import dev.mullion.planner.parser.SqlGrammar.NameContext;
import dev.mullion.planner.parser.SqlGrammar.NamedQueryContext;
import dev.mullion.planner.parser.SqlGrammar.QuantifierContext;
import dev.mullion.planner.parser.SqlGrammar.QueryContext;
import dev.mullion.planner.parser.SqlGrammar.QueryTermContext;
import dev.mullion.planner.parser.SqlGrammar.SelectContext;
import dev.mullion.planner.parser.SqlGrammar.SelectItemContext;
import dev.mullion.planner.parser.SqlGrammar.SourceContext;
import dev.mullion.planner.parser.SqlGrammar.TableAliasContext;
import dev.mullion.planner.parser.SqlGrammar.ValuesContext;
import dev.mullion.planner.syntax.Depth;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Relation.Criterion;
import dev.mullion.planner.syntax.Relation.JoinKind;
import dev.mullion.planner.syntax.Relation.SetKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds queries from their parse trees. */
final class RelationBuilder {
    private final Source source;
    private final Depth depth = new Depth();
    private final ExpressionBuilder expressions;

    RelationBuilder(Source source) {
        this.source = source;
        expressions = new ExpressionBuilder(source, depth, this);
    }

    ExpressionBuilder expressions() {
        return expressions;
    }

    Relation query(QueryContext tree) {
        Position position = source.at(tree);
        depth.enter(1, position);
        List<Relation.Aliased> named = namedQueries(tree.namedQuery());
        Relation query = combine(tree);
        if (tree.orderBy() != null) {
            query = new Relation.Sort(query, expressions.windows().orderBy(tree.orderBy()), source.at(tree.orderBy()));
        }
        boolean limited = tree.limit != null && !isOnly(SqlLexer.ALL, tree.limit);
        if (limited || tree.offset != null) {
            query = new Relation.Limit(
                    query,
                    limited ? expressions.expression(tree.limit) : null,
                    expressions.optional(tree.offset),
                    position);
        }
        depth.leave(1);
        return named.isEmpty() ? query : new Relation.With(named, query, position);
    }

    private static boolean isOnly(int tokenType, ExpressionContext tree) {
        return tree.start == tree.stop && tree.start.getType() == tokenType;
    }

    private List<Relation.Aliased> namedQueries(List<NamedQueryContext> trees) {
        List<Relation.Aliased> queries = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (NamedQueryContext tree : trees) {
            String name = Names.of(tree.name());
            Position position = source.at(tree.name());
            if (!names.add(name.toLowerCase(Locale.ROOT))) {
                throw DUPLICATED_CTE_NAMES
                        .error("This WITH clause defines %s twice.", name)
                        .at(position);
            }
            queries.add(new Relation.Aliased(query(tree.query()), name, Names.listed(tree.names()), position));
        }
        return queries;
    }

    /** Reads operands and set operators from left to right. A run of one operator becomes one node. */
    private Relation combine(ParserRuleContext tree) {
        List<Relation> run = new ArrayList<>();
        Operator running = null;
        int levels = 0;
        for (ParserRuleContext child : tree.getRuleContexts(ParserRuleContext.class)) {
            if (child instanceof IntersectionContext intersection) {
                run.add(combine(intersection));
            } else if (child instanceof QueryTermContext term) {
                run.add(term(term));
            } else if (child.getRuleIndex() == SqlGrammar.RULE_unionOperator
                    || child.getRuleIndex() == SqlGrammar.RULE_intersectOperator) {
                Operator operator = operator(child);
                if (running == null || running.kind() != operator.kind() || running.distinct() != operator.distinct()) {
                    depth.enter(1, operator.position());
                    levels++;
                    run = new ArrayList<>(List.of(running == null ? run.getFirst() : running.over(run)));
                    running = operator;
                }
            }
        }
        depth.leave(levels);
        return running == null ? run.getFirst() : running.over(run);
    }

    private record Operator(SetKind kind, boolean distinct, Position position) {
        Relation over(List<Relation> inputs) {
            return new Relation.SetOperation(kind, distinct, inputs, position);
        }
    }

    private Operator operator(ParserRuleContext tree) {
        SetKind kind = switch (tree.start.getType()) {
            case SqlLexer.UNION -> SetKind.UNION;
            case SqlLexer.INTERSECT -> SetKind.INTERSECT;
            default -> SetKind.EXCEPT;
        };
        return new Operator(kind, tree.stop.getType() != SqlLexer.ALL, source.at(tree));
    }

    private Relation term(QueryTermContext tree) {
        if (tree.select() != null) {
            return select(tree.select());
        }
        if (tree.values() != null) {
            return values(tree.values());
        }
        return tree.query() != null
                ? query(tree.query())
                : new Relation.Table(Names.of(tree.dottedName().name()), source.at(tree.dottedName()));
    }

    private Relation select(SelectContext tree) {
        Position position = source.at(tree.start);
        boolean hasFrom = tree.FROM() != null;
        Relation input = hasFrom ? from(tree.joined()) : new Relation.OneRow(position);
        expressions.windows().open(tree.namedWindow());
        if (tree.where != null) {
            input = new Relation.Filter(input, expressions.expression(tree.where), position);
        }
        List<Expr> items = new ArrayList<>();
        for (SelectItemContext item : tree.selectItem()) {
            // Such a FROM parses as a column, and the table as its alias.
            if (!hasFrom && !items.isEmpty() && item.start.getType() == SqlLexer.FROM) {
                throw TRAILING_COMMA_IN_SELECT
                        .error("The select list ends with a comma.")
                        .at(source.at(item.start));
            }
            items.add(expressions.selectItem(item));
        }
        QuantifierContext quantifier = tree.quantifier();
        Relation select = new Relation.Select(
                input,
                quantifier != null && quantifier.DISTINCT() != null,
                items,
                tree.groupBy() == null
                        ? Relation.Groups.NONE
                        : new GroupsBuilder(source, expressions).groups(tree.groupBy()),
                expressions.optional(tree.having),
                position);
        expressions.windows().close();
        return select;
    }

    /** As in Spark a comma binds no less than JOIN, so an ON condition sees every table before it. */
    private Relation from(List<JoinedContext> trees) {
        int joins = trees.size() - 1;
        for (JoinedContext tree : trees) {
            joins += tree.join().size();
        }
        depth.enter(joins, source.at(trees.getFirst().start));
        Relation relation = source(trees.getFirst().source());
        for (JoinedContext tree : trees) {
            if (tree != trees.getFirst()) {
                relation = new Relation.Join(
                        relation, source(tree.source()), JoinKind.INNER, new Criterion.Always(), source.at(tree));
            }
            for (JoinContext join : tree.join()) {
                relation = new Relation.Join(
                        relation, source(join.source()), kind(join.joinKind()), criterion(join), source.at(join));
            }
        }
        depth.leave(joins);
        return relation;
    }

    private static JoinKind kind(@Nullable JoinKindContext tree) {
        if (tree == null) {
            return JoinKind.INNER;
        }
        return switch ((tree.OUTER() == null ? tree.stop : tree.start).getType()) {
            case SqlLexer.LEFT -> JoinKind.LEFT;
            case SqlLexer.RIGHT -> JoinKind.RIGHT;
            case SqlLexer.FULL -> JoinKind.FULL;
            case SqlLexer.SEMI -> JoinKind.SEMI;
            case SqlLexer.ANTI -> JoinKind.ANTI;
            default -> JoinKind.INNER;
        };
    }

    private Criterion criterion(JoinContext tree) {
        if (tree.NATURAL() != null) {
            if (tree.joinKind() != null && tree.joinKind().CROSS() != null) {
                throw INCOMPATIBLE_JOIN_TYPES
                        .error("A join cannot be both NATURAL and CROSS.")
                        .at(source.at(tree.joinKind()));
            }
            if (tree.ON() != null || tree.USING() != null) {
                throw PARSE_SYNTAX_ERROR
                        .error("A NATURAL join takes neither ON nor USING.")
                        .at(source.at(tree.start));
            }
            return new Criterion.Natural();
        }
        if (tree.USING() != null) {
            List<Expr.Name> columns = new ArrayList<>();
            for (NameContext name : tree.names().name()) {
                columns.add(new Expr.Name(List.of(Names.of(name)), source.at(name)));
            }
            return new Criterion.Using(columns);
        }
        return tree.ON() == null ? new Criterion.Always() : new Criterion.On(expressions.expression(tree.expression()));
    }

    private Relation source(SourceContext tree) {
        return tree.values() != null ? values(tree.values()) : aliased(unaliased(tree), tree.tableAlias());
    }

    private Relation unaliased(SourceContext tree) {
        if (tree.query() != null) {
            Relation query = query(tree.query());
            // The alias ends the reach of the names inside.
            return tree.tableAlias() != null
                    ? query
                    : new Relation.Aliased(query, "__auto_generated_subquery_name", List.of(), source.at(tree));
        }
        if (tree.joined() != null) {
            return from(List.of(tree.joined()));
        }
        if (tree.STRING() != null) {
            return new Relation.Files(LiteralBuilder.string(tree.start), source.at(tree.start));
        }
        List<String> name = Names.of(tree.dottedName().name());
        Position position = source.at(tree.dottedName());
        return tree.tableArguments() == null
                ? new Relation.Table(name, position)
                : new Relation.TableFunction(
                        String.join(".", name),
                        new TableArgumentBuilder(source, expressions).arguments(tree.tableArguments()),
                        position);
    }

    private Relation values(ValuesContext tree) {
        Relation values = new Relation.Values(
                expressions.expressions(tree.expressions()),
                tree.tableAlias() == null
                        ? List.of()
                        : Names.listed(tree.tableAlias().names()),
                source.at(tree.start));
        return tree.tableAlias() == null
                ? values
                : new Relation.Aliased(
                        values, Names.of(tree.tableAlias().name()), List.of(), source.at(tree.tableAlias()));
    }

    private Relation aliased(Relation relation, @Nullable TableAliasContext alias) {
        return alias == null
                ? relation
                : new Relation.Aliased(relation, Names.of(alias.name()), Names.listed(alias.names()), source.at(alias));
    }
}
