package dev.mullion;

import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.session.Faults;
import dev.mullion.session.SessionState;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a front end in another language needs beyond the public API, so that it can build the same DataFrames. This class
 * is not for programs, and may change in any release.
 */
public final class FrontEnd {
    private FrontEnd() {}

    /** As {@link Session#newSession}, with defaults for the keys that the first session did not start with. */
    public static Session newSession(Session first, Map<String, String> defaults) {
        return first.newSession(defaults);
    }

    public static SessionState state(Session session) {
        return session.state;
    }

    public static CheckedQuery query(DataFrame frame) {
        return frame.query;
    }

    public static Expr expr(Column column) {
        return column.expr;
    }

    /** The columns' expressions, and for a DataFrame's star those of all that it stands for. */
    public static List<Expr> exprs(List<Column> columns) {
        return Column.expand(columns);
    }

    public static List<Ordering> orderings(List<Column> keys) {
        return Syntax.orderings(keys);
    }

    public static Column column(Expr expr) {
        return new Column(expr);
    }

    /** As {@link Session#execute}. */
    public static Result execute(Session session, Statement statement) {
        return Faults.named(() -> new Statements(session.state).execute(statement));
    }

    /** What {@link #execute} would give, without its effect. */
    public static Result.Kind kind(Statement statement) {
        return Statements.kind(statement);
    }

    /** Runs a command, or checks a query. */
    public static DataFrame frame(Session session, Statement statement) {
        return session.frameOf(statement);
    }

    public static DataFrame frame(Session session, CheckedQuery query) {
        return new DataFrame(session, query);
    }

    public static DataFrame frame(Session session, StructType schema, List<Batch> batches) {
        return session.frame(schema, batches);
    }

    /** A query that, like all steps built on it, may read the columns of the DataFrames that it is a subquery of. */
    public static DataFrame frame(Session session, Relation relation, List<DataFrame> around) {
        return new DataFrame(
                session,
                session.state.check(
                        relation, around.stream().map(FrontEnd::query).toList()));
    }

    public static DataFrame then(DataFrame frame, Relation step) {
        return frame.then(step);
    }

    /** The DataFrame under plan nodes that have no syntax. */
    public static DataFrame extend(DataFrame frame, BiFunction<Plan, BindContext, Plan> extension) {
        return frame.extend(extension);
    }

    /** The keys, one more that never varies, and then the columns, arranged as a function of groups needs them. */
    public static DataFrame byGroups(DataFrame frame, List<Column> keys) {
        return Mapping.byGroups(frame, exprs(keys));
    }

    /** One of the parts of {@link DataFrame#randomSplit}. */
    public static DataFrame sample(DataFrame frame, double from, double to, long seed) {
        return Sampling.between(frame, from, Sampling.checked(Math.min(to, 1), 1), seed);
    }

    /** As {@link DataFrame#forEachBatch}, but refuses a stream that never ends. */
    public static void collect(DataFrame frame, Consumer<Batch> consumer) {
        Actions.untilEnd(frame, consumer);
    }

    public static String explain(DataFrame frame, String mode) {
        return Inspection.explain(frame, mode);
    }

    public static String html(DataFrame frame, int rows, int truncate) {
        return ShowText.html(frame, rows, truncate);
    }

    /** A constant's value as a {@link Row} would hold it. */
    public static @Nullable Object value(Expr.Literal literal) {
        return JavaValues.toJava(literal.value(), literal.type());
    }
}
