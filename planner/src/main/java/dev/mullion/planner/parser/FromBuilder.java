package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.INCOMPATIBLE_JOIN_TYPES;
import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.ExtensionContext;
import dev.mullion.planner.parser.SqlGrammar.FromContext;
import dev.mullion.planner.parser.SqlGrammar.JoinContext;
import dev.mullion.planner.parser.SqlGrammar.JoinKindContext;
import dev.mullion.planner.parser.SqlGrammar.JoinedContext;
import dev.mullion.planner.parser.SqlGrammar.NameContext;
import dev.mullion.planner.parser.SqlGrammar.SourceContext;
import dev.mullion.planner.parser.SqlGrammar.TableAliasContext;
import dev.mullion.planner.parser.SqlGrammar.ValuesContext;
import dev.mullion.planner.syntax.Depth;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Relation.Criterion;
import dev.mullion.planner.syntax.Relation.JoinKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds FROM clauses: their tables and joins. */
record FromBuilder(Source source, Depth depth, RelationBuilder relations, ExpressionBuilder expressions) {
    Relation from(FromContext tree) {
        depth.enter(tree.lateralView().size(), source.at(tree));
        Relation rows = new ReshapeBuilder(source, expressions).lateralViews(from(tree.joined()), tree.lateralView());
        depth.leave(tree.lateralView().size());
        return rows;
    }

    /** As in Spark a comma binds no less than JOIN, so an ON condition sees every table before it. */
    private Relation from(List<JoinedContext> trees) {
        int joins = trees.size() - 1;
        for (JoinedContext tree : trees) {
            joins += tree.extension().size();
        }
        Depth.checkSideBySide(joins, "joins", source.at(trees.getFirst().start));
        depth.enter(joins, source.at(trees.getFirst().start));
        Relation relation = source(trees.getFirst().source());
        for (JoinedContext tree : trees) {
            if (tree != trees.getFirst()) {
                relation = new Relation.Join(
                        relation, source(tree.source()), JoinKind.INNER, new Criterion.Always(), source.at(tree));
            }
            for (ExtensionContext extension : tree.extension()) {
                relation = extended(relation, extension);
            }
        }
        depth.leave(joins);
        return relation;
    }

    Relation extended(Relation input, ExtensionContext tree) {
        ReshapeBuilder reshapes = new ReshapeBuilder(source, expressions);
        JoinContext join = tree.join();
        if (join != null) {
            return new Relation.Join(
                    input, source(join.source()), kind(join.joinKind()), criterion(join), source.at(join));
        }
        return tree.pivot() != null ? reshapes.pivot(input, tree.pivot()) : reshapes.unpivot(input, tree.unpivot());
    }

    /** Ends the reach of the names inside a query. */
    static Relation enclosed(Relation query) {
        return new Relation.Aliased(query, "__auto_generated_subquery_name", List.of(), query.position());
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
        if (tree.LATERAL() == null) {
            return table(tree);
        }
        if (tree.query() == null && tree.tableArguments() == null) {
            throw Condition.INVALID_SQL_SYNTAX
                    .sub("LATERAL_WITHOUT_SUBQUERY_OR_TABLE_VALUED_FUNC")
                    .error("LATERAL stands before a query in brackets or a table function.")
                    .at(source.at(tree));
        }
        return new Relation.Lateral(table(tree), source.at(tree));
    }

    private Relation table(SourceContext tree) {
        if (tree.values() != null) {
            return values(tree.values());
        }
        Relation rows = unaliased(tree);
        return aliased(
                tree.sample() == null ? rows : new SampleBuilder(source, expressions).sampled(rows, tree.sample()),
                tree.tableAlias());
    }

    private Relation unaliased(SourceContext tree) {
        if (tree.query() != null) {
            Relation query = relations.query(tree.query());
            return tree.tableAlias() != null ? query : enclosed(query);
        }
        if (tree.joined() != null) {
            return from(List.of(tree.joined()));
        }
        if (tree.STRING() != null) {
            return new Relation.Files(LiteralBuilder.string(tree.start), source.at(tree.start));
        }
        List<String> name = Names.of(tree.dottedName().name());
        Position position = source.at(tree.dottedName());
        if (tree.asOf != null) {
            return new Relation.AsOf(
                    new Relation.Table(name, position),
                    expressions.value(tree.asOf),
                    source.at(tree.FOR().getSymbol()));
        }
        return tree.tableArguments() == null
                ? new Relation.Table(name, position)
                : new Relation.TableFunction(
                        String.join(".", name),
                        new TableArgumentBuilder(source, expressions).arguments(tree.tableArguments()),
                        position);
    }

    Relation values(ValuesContext tree) {
        Relation values = new Relation.Values(
                tree.expression().stream().map(expressions::expression).toList(),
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
