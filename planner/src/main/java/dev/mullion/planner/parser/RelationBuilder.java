package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.DUPLICATED_CTE_NAMES;
import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;
import static dev.mullion.planner.parser.ParseConditions.TRAILING_COMMA_IN_SELECT;

import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.FromContext;
import dev.mullion.planner.parser.SqlGrammar.HintContext;
import dev.mullion.planner.parser.SqlGrammar.IntersectionContext;
import dev.mullion.planner.parser.SqlGrammar.NamedQueryContext;
import dev.mullion.planner.parser.SqlGrammar.NamedWindowContext;
import dev.mullion.planner.parser.SqlGrammar.PipeContext;
import dev.mullion.planner.parser.SqlGrammar.ProjectionContext;
import dev.mullion.planner.parser.SqlGrammar.QueryContext;
import dev.mullion.planner.parser.SqlGrammar.QueryTermContext;
import dev.mullion.planner.parser.SqlGrammar.SelectContext;
import dev.mullion.planner.parser.SqlGrammar.SelectItemContext;
import dev.mullion.planner.syntax.Depth;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Relation.SetKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds queries from their parse trees. */
final class RelationBuilder {
    private final Source source;
    private final Depth depth = new Depth();
    private final ExpressionBuilder expressions;
    private final FromBuilder from;

    RelationBuilder(Source source) {
        this.source = source;
        expressions = new ExpressionBuilder(source, depth, this);
        from = new FromBuilder(source, depth, this, expressions);
    }

    ExpressionBuilder expressions() {
        return expressions;
    }

    Relation query(QueryContext tree) {
        Position position = source.at(tree);
        depth.enter(1, position);
        List<Relation.Aliased> named = namedQueries(tree.namedQuery(), tree.RECURSIVE() != null);
        Relation query = combine(tree);
        depth.enter(tree.pipe().size(), position);
        if (!tree.pipe().isEmpty() && tree.intersection(0).queryTerm(0).select() != null) {
            query = FromBuilder.enclosed(query);
        }
        for (PipeContext pipe : tree.pipe()) {
            query = new PipeBuilder(source, this, from).piped(query, pipe);
        }
        query = new OrganizationBuilder(source, expressions).organized(query, tree.organization(), position);
        depth.leave(1 + tree.pipe().size());
        return named.isEmpty() ? query : new Relation.With(named, query, position);
    }

    List<Relation.Aliased> namedQueries(List<NamedQueryContext> trees, boolean areRecursive) {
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
            List<String> columns = Names.listed(tree.names());
            Relation query = query(tree.query());
            if (areRecursive) {
                query = new Relation.Recursive(query, name, columns, levels(tree), position);
            }
            queries.add(new Relation.Aliased(query, name, columns, position));
        }
        return queries;
    }

    private @Nullable Integer levels(NamedQueryContext tree) {
        if (tree.levels != null && !tree.levels.getText().matches("\\d{1,9}")) {
            throw PARSE_SYNTAX_ERROR.error("Expected a whole number of levels.").at(source.at(tree.levels));
        }
        return tree.levels == null ? null : Integer.valueOf(tree.levels.getText());
    }

    /** The set operation of two queries. */
    Relation combined(Relation first, ParserRuleContext operator, QueryTermContext second) {
        return operator(operator).over(List.of(first, term(second)));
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
            return select(tree.select(), tree.from());
        }
        if (tree.from() != null) {
            return from.from(tree.from());
        }
        if (tree.values() != null) {
            return from.values(tree.values());
        }
        return tree.query() != null
                ? query(tree.query())
                : new Relation.Table(Names.of(tree.dottedName().name()), source.at(tree.dottedName()));
    }

    /** {@code leading} is a FROM clause that stands before the word SELECT. */
    Relation select(SelectContext tree, @Nullable FromContext leading) {
        Position position = source.at(tree.start);
        if (leading != null && tree.from() != null) {
            throw PARSE_SYNTAX_ERROR
                    .error("The query has a FROM clause already.")
                    .at(source.at(tree.from().start));
        }
        FromContext tables = leading == null ? tree.from() : leading;
        if (tables == null) {
            checkNoTrailingComma(tree.projection().selectItems().selectItem());
        }
        depth.enter(tree.lateralView().size(), position);
        Relation input = new ReshapeBuilder(source, expressions)
                .lateralViews(tables == null ? new Relation.OneRow(position) : from.from(tables), tree.lateralView());
        depth.leave(tree.lateralView().size());
        expressions.windows().open(namedWindows(tree));
        if (tree.where != null) {
            input = new Relation.Filter(input, expressions.expression(tree.where), position);
        }
        Relation.Groups groups = tree.groupBy() == null
                ? Relation.Groups.NONE
                : new GroupsBuilder(source, expressions).groups(tree.groupBy());
        Relation select = select(input, tree.projection(), groups, expressions.optional(tree.having));
        expressions.windows().close();
        return hinted(select, tree.projection());
    }

    /** A WINDOW clause may also follow the ORDER BY of the query that the select is a term of. */
    private static List<NamedWindowContext> namedWindows(SelectContext tree) {
        QueryContext query = tree.getParent().getParent().getParent() instanceof QueryContext found ? found : null;
        return Stream.of(
                        tree.windows(),
                        query == null ? null : query.organization().windows())
                .filter(Objects::nonNull)
                .flatMap(clause -> clause.namedWindow().stream())
                .toList();
    }

    Relation.Select select(Relation input, ProjectionContext tree, Relation.Groups groups, @Nullable Expr having) {
        boolean distinct = tree.quantifier() != null && tree.quantifier().DISTINCT() != null;
        return new Relation.Select(
                input, distinct, expressions.selectItems(tree.selectItems()), groups, having, source.at(tree.start));
    }

    /** The first hint is applied last. */
    Relation hinted(Relation select, ProjectionContext tree) {
        Relation hinted = select;
        for (HintContext hint : tree.hint().reversed()) {
            hinted = new Relation.Hint(
                    hinted, Names.of(hint.name()), expressions.expressions(hint.expressions()), source.at(hint));
        }
        return hinted;
    }

    /** A FROM after a comma parses as a column, and the table as its alias. */
    private void checkNoTrailingComma(List<SelectItemContext> items) {
        for (SelectItemContext item : items.subList(1, items.size())) {
            if (item.start.getType() == SqlLexer.FROM) {
                throw TRAILING_COMMA_IN_SELECT
                        .error("The select list ends with a comma.")
                        .at(source.at(item.start));
            }
        }
    }
}
