package dev.mullion.connect.plan;

import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.Session;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.SQL;

/** {@code spark.sql}, with its parameters and the DataFrames that its text names in braces. */
public final class SqlStatement {
    private final Relations relations;
    private final List<Relation> views;
    private final Statement statement;

    public SqlStatement(Relations relations, Relation relation) {
        this.relations = relations;
        views = relation.getWithRelations().getReferencesList();
        SQL sql = relation.hasSql()
                ? relation.getSql()
                : relation.getWithRelations().getRoot().getSql();
        Expressions expressions = new Expressions(relations, List.of(), List.of());
        Map<String, Expr> named = new HashMap<>();
        sql.getNamedArgumentsMap().forEach((name, value) -> named.put(name, FrontEnd.expr(expressions.column(value))));
        statement = named.isEmpty()
                ? SqlParser.parse(sql.getQuery(), expressions.exprs(sql.getPosArgumentsList()))
                : SqlParser.parse(sql.getQuery(), named);
    }

    public boolean isQuery() {
        return statement instanceof Statement.Query;
    }

    /** Checks a query, or runs a command. */
    public DataFrame frame() {
        Session session = relations.client.session();
        if (statement instanceof Statement.Query query && !views.isEmpty()) {
            var tables = views.stream()
                    .map(view -> new dev.mullion.planner.syntax.Relation.Aliased(
                            FrontEnd.query(viewed(view)).asInput(),
                            view.getSubqueryAlias().getAlias(),
                            List.of(),
                            null))
                    .toList();
            return FrontEnd.frame(
                    session, new dev.mullion.planner.syntax.Relation.With(tables, query.query(), null), List.of());
        }
        views.forEach(relations.client.held()::keepFor);
        // Dropping a view frees its DataFrame's persisted rows, so the view is of the aliased one.
        views.forEach(view -> relations
                .step(view)
                .frame()
                .createOrReplaceTempView(view.getSubqueryAlias().getAlias()));
        var before = FrontEnd.state(session).settings().current();
        try {
            return FrontEnd.frame(session, statement);
        } finally {
            views.forEach(view ->
                    session.catalog().dropTempView(view.getSubqueryAlias().getAlias()));
            if (!before.equals(FrontEnd.state(session).settings().current())) {
                relations.client.steps().forgetAll();
            } else if (!isQuery()) {
                relations.client.steps().forgetSharedNames();
            }
        }
    }

    private DataFrame viewed(Relation view) {
        return relations.step(view.getSubqueryAlias().getInput()).frame();
    }
}
