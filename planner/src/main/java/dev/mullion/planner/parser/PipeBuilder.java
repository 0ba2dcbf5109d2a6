package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.PipeAggregateContext;
import dev.mullion.planner.parser.SqlGrammar.PipeAsContext;
import dev.mullion.planner.parser.SqlGrammar.PipeCombineContext;
import dev.mullion.planner.parser.SqlGrammar.PipeContext;
import dev.mullion.planner.parser.SqlGrammar.PipeDropContext;
import dev.mullion.planner.parser.SqlGrammar.PipeExtendContext;
import dev.mullion.planner.parser.SqlGrammar.PipeExtensionContext;
import dev.mullion.planner.parser.SqlGrammar.PipeOrganizeContext;
import dev.mullion.planner.parser.SqlGrammar.PipeSampleContext;
import dev.mullion.planner.parser.SqlGrammar.PipeSelectContext;
import dev.mullion.planner.parser.SqlGrammar.PipeSetContext;
import dev.mullion.planner.parser.SqlGrammar.PipeWhereContext;
import dev.mullion.planner.parser.SqlGrammar.SelectItemContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;

/** Builds the operators that follow {@code |>}. */
record PipeBuilder(Source source, RelationBuilder relations, FromBuilder from) {
    private static final Expr ALL_COLUMNS = new Expr.Star(List.of(), List.of(), null);

    Relation piped(Relation input, PipeContext tree) {
        ExpressionBuilder expressions = relations.expressions();
        Position position = source.at(tree);
        return switch (tree) {
            case PipeSelectContext select -> {
                expressions
                        .windows()
                        .open(
                                select.windows() == null
                                        ? List.of()
                                        : select.windows().namedWindow());
                Relation.Select rows = relations.select(input, select.projection(), Relation.Groups.NONE, null);
                expressions.windows().close();
                yield relations.hinted(new Relation.PipeSelect(rows, position), select.projection());
            }
            case PipeExtendContext extend -> {
                List<Expr> items = expressions.selectItems(extend.selectItems());
                items.addFirst(ALL_COLUMNS);
                yield select(input, items, position);
            }
            case PipeSetContext set -> set(input, set);
            case PipeDropContext drop -> {
                List<Expr.Name> names = drop.name().stream()
                        .map(name -> new Expr.Name(List.of(Names.of(name)), source.at(name)))
                        .toList();
                yield select(input, List.of(new Expr.Star(List.of(), names, position)), position);
            }
            case PipeAsContext alias -> new Relation.Aliased(input, Names.of(alias.name()), List.of(), position);
            case PipeWhereContext where ->
                new Relation.Filter(input, expressions.expression(where.expression()), position);
            case PipeAggregateContext aggregate -> aggregate(input, aggregate);
            case PipeCombineContext combine ->
                relations.combined(input, combine.getChild(ParserRuleContext.class, 0), combine.queryTerm());
            case PipeExtensionContext extension -> from.extended(input, extension.extension());
            case PipeSampleContext sample -> new SampleBuilder(source, expressions).sampled(input, sample.sample());
            case PipeOrganizeContext organize -> {
                if (organize.organization().getChildCount() == 0) {
                    throw PARSE_SYNTAX_ERROR
                            .error("Expected an operator such as SELECT or WHERE after |>.")
                            .at(source.at(tree.start));
                }
                yield new OrganizationBuilder(source, expressions).organized(input, organize.organization(), position);
            }
            default -> throw new IllegalStateException(tree.getText());
        };
    }

    private static Relation select(Relation input, List<Expr> items, Position position) {
        return new Relation.PipeSelect(
                new Relation.Select(input, false, items, Relation.Groups.NONE, null, position), position);
    }

    /** Each assignment sees those before it. */
    private Relation set(Relation input, PipeSetContext tree) {
        Relation rows = input;
        for (int i = 0; i < tree.name().size(); i++) {
            Position position = source.at(tree.name(i));
            Expr value = relations.expressions().expression(tree.expression(i));
            rows = new Relation.PipeSet(rows, new Expr.Alias(value, Names.of(tree.name(i)), position), position);
        }
        return rows;
    }

    private Relation aggregate(Relation input, PipeAggregateContext tree) {
        if (tree.aggregates == null && tree.keys == null) {
            throw PARSE_SYNTAX_ERROR
                    .error("AGGREGATE needs aggregate functions, a GROUP BY, or both.")
                    .at(source.at(tree));
        }
        List<Expr> keys =
                tree.keys == null ? List.of() : relations.expressions().selectItems(tree.keys);
        if (tree.keys != null) {
            for (SelectItemContext key : tree.keys.selectItem()) {
                if (key.getText().matches("(?is)ALL|(ROLLUP|CUBE|GROUPINGSETS)\\(.*")) {
                    throw Condition.UNSUPPORTED_FEATURE
                            .sub("PIPE_OPERATOR_AGGREGATE_UNSUPPORTED_CASE")
                            .error("The GROUP BY of |> AGGREGATE takes only plain keys.")
                            .at(source.at(key));
                }
            }
        }
        List<Expr> aggregates =
                tree.aggregates == null ? List.of() : relations.expressions().selectItems(tree.aggregates);
        return new Relation.PipeAggregate(input, keys, aggregates, source.at(tree));
    }
}
