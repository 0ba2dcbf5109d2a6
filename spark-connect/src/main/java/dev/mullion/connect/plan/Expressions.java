package dev.mullion.connect.plan;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.columns.error.Condition;
import dev.mullion.connect.session.Step;
import dev.mullion.connect.udf.PythonFunctions;
import dev.mullion.connect.value.Literals;
import dev.mullion.connect.value.Refusals;
import dev.mullion.connect.value.Types;
import dev.mullion.functions;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation.Argument;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.Expression.Window.WindowFrame;
import org.apache.spark.connect.proto.SubqueryExpression;
import org.jspecify.annotations.Nullable;

/** Builds the Columns of one step. */
public final class Expressions {
    private final Relations relations;
    private final List<Step> inputs;
    private final List<Step> around;

    Expressions(Relations relations, List<Step> inputs, List<Step> around) {
        this.relations = relations;
        this.inputs = inputs;
        this.around = around;
    }

    /** The steps whose columns a subquery of this one can read. */
    List<Step> visible() {
        return Stream.concat(around.stream(), inputs.stream()).toList();
    }

    public List<Column> columns(List<Expression> expressions) {
        return expressions.stream().map(this::column).toList();
    }

    Column[] array(List<Expression> expressions) {
        return columns(expressions).toArray(new Column[0]);
    }

    List<Expr> exprs(List<Expression> expressions) {
        return FrontEnd.exprs(columns(expressions));
    }

    public Column column(Expression e) {
        return switch (e.getExprTypeCase()) {
            case LITERAL -> FrontEnd.column(Literals.read(e.getLiteral()));
            case UNRESOLVED_ATTRIBUTE -> attribute(e.getUnresolvedAttribute());
            case UNRESOLVED_STAR -> star(e.getUnresolvedStar());
            case UNRESOLVED_REGEX -> regex(e.getUnresolvedRegex());
            case EXPRESSION_STRING -> functions.expr(e.getExpressionString().getExpression());
            case UNRESOLVED_FUNCTION ->
                Calls.of(
                        e.getUnresolvedFunction().getFunctionName(),
                        columns(e.getUnresolvedFunction().getArgumentsList()),
                        e.getUnresolvedFunction().getIsDistinct());
            case CALL_FUNCTION ->
                functions.call_function(
                        e.getCallFunction().getFunctionName(),
                        array(e.getCallFunction().getArgumentsList()));
            case NAMED_ARGUMENT_EXPRESSION ->
                FrontEnd.column(new Expr.NamedArgument(
                        e.getNamedArgumentExpression().getKey(),
                        expr(e.getNamedArgumentExpression().getValue()),
                        null));
            case ALIAS ->
                e.getAlias().getNameCount() == 1
                        ? column(e.getAlias().getExpr()).as(e.getAlias().getName(0))
                        : column(e.getAlias().getExpr())
                                .as(StepBuilder.strings(e.getAlias().getNameList()));
            case CAST -> cast(e.getCast());
            case SORT_ORDER -> ordering(e.getSortOrder());
            case WINDOW -> over(e.getWindow());
            case UNRESOLVED_EXTRACT_VALUE ->
                column(e.getUnresolvedExtractValue().getChild())
                        .getItem(column(e.getUnresolvedExtractValue().getExtraction()));
            case UPDATE_FIELDS -> updated(e.getUpdateFields());
            case LAMBDA_FUNCTION ->
                FrontEnd.column(new Expr.Lambda(
                        e.getLambdaFunction().getArgumentsList().stream()
                                .map(each -> each.getNameParts(0))
                                .toList(),
                        expr(e.getLambdaFunction().getFunction()),
                        null));
            case UNRESOLVED_NAMED_LAMBDA_VARIABLE ->
                FrontEnd.column(new Expr.Name(
                        List.copyOf(e.getUnresolvedNamedLambdaVariable().getNamePartsList()), null));
            case SUBQUERY_EXPRESSION -> subquery(e.getSubqueryExpression());
            case COMMON_INLINE_USER_DEFINED_FUNCTION ->
                new PythonFunctions(relations.client)
                        .call(
                                e.getCommonInlineUserDefinedFunction(),
                                columns(e.getCommonInlineUserDefinedFunction().getArgumentsList()));
            default -> throw Refusals.unsupported("expression", e.getExprTypeCase());
        };
    }

    private Expr expr(Expression expression) {
        return FrontEnd.expr(column(expression));
    }

    private Column attribute(Expression.UnresolvedAttribute attribute) {
        String name = attribute.getUnparsedIdentifier();
        return attribute.hasPlanId() ? origin(attribute.getPlanId(), name).col(name) : functions.col(name);
    }

    private Column star(Expression.UnresolvedStar star) {
        if (star.hasUnparsedTarget()) {
            return functions.col(star.getUnparsedTarget());
        }
        return star.hasPlanId() ? origin(star.getPlanId(), "*").col("*") : functions.col("*");
    }

    private Column regex(Expression.UnresolvedRegex regex) {
        DataFrame frame = regex.hasPlanId()
                ? origin(regex.getPlanId(), regex.getColName())
                : inputs.getFirst().frame();
        return frame.colRegex(regex.getColName());
    }

    private DataFrame origin(long planId, String column) {
        Step step = find(planId);
        if (step == null) {
            throw Condition.CANNOT_RESOLVE_DATAFRAME_COLUMN
                    .error("The column %s belongs to another DataFrame.", column)
                    .hint("functions.col finds a column by its name alone.");
        }
        return step.frame();
    }

    private @Nullable Step find(long planId) {
        Set<Step> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Step> open = new ArrayDeque<>(visible().reversed());
        while (!open.isEmpty()) {
            Step step = open.removeFirst();
            if (step.planId() == planId) {
                return step;
            }
            step.inputs().stream().filter(seen::add).forEach(open::addLast);
        }
        return null;
    }

    private Column cast(Expression.Cast cast) {
        Column value = column(cast.getExpr());
        var type = cast.hasType() ? Types.read(cast.getType()) : SqlParser.parseType(cast.getTypeStr());
        return switch (cast.getEvalMode()) {
            case EVAL_MODE_UNSPECIFIED -> value.cast(type);
            case EVAL_MODE_TRY -> value.try_cast(type);
            default -> throw Refusals.unsupported("cast", cast.getEvalMode());
        };
    }

    Column ordering(Expression.SortOrder order) {
        Column key = column(order.getChild());
        boolean nullsFirst = order.getNullOrdering() == Expression.SortOrder.NullOrdering.SORT_NULLS_FIRST;
        if (order.getDirection() == Expression.SortOrder.SortDirection.SORT_DIRECTION_DESCENDING) {
            return nullsFirst ? key.desc_nulls_first() : key.desc_nulls_last();
        }
        return nullsFirst ? key.asc_nulls_first() : key.asc_nulls_last();
    }

    private Column updated(Expression.UpdateFields update) {
        Column struct = column(update.getStructExpression());
        return update.hasValueExpression()
                ? struct.withField(update.getFieldName(), column(update.getValueExpression()))
                : struct.dropFields(update.getFieldName());
    }

    private Column over(Expression.Window window) {
        dev.mullion.WindowSpec spec = dev.mullion.Window.partitionBy(array(window.getPartitionSpecList()))
                .orderBy(window.getOrderSpecList().stream().map(this::ordering).toArray(Column[]::new));
        if (window.hasFrameSpec()) {
            WindowFrame frame = window.getFrameSpec();
            long start = distance(frame.getLower(), dev.mullion.Window.unboundedPreceding());
            long end = distance(frame.getUpper(), dev.mullion.Window.unboundedFollowing());
            spec = frame.getFrameType() == WindowFrame.FrameType.FRAME_TYPE_ROW
                    ? spec.rowsBetween(start, end)
                    : spec.rangeBetween(start, end);
        }
        return column(window.getWindowFunction()).over(spec);
    }

    private static long distance(WindowFrame.FrameBoundary boundary, long unbounded) {
        if (!boundary.hasValue()) {
            return boundary.getUnbounded() ? unbounded : 0;
        }
        Object value = Literals.read(boundary.getValue().getLiteral()).value();
        if (value instanceof Integer || value instanceof Long) {
            return ((Number) value).longValue();
        }
        throw Refusals.unsupported("A frame's bound that is no whole number");
    }

    /** An argument of a table function, under a name unless that is null. */
    Argument tableArgument(@Nullable String name, Expression value) {
        if (value.hasNamedArgumentExpression()) {
            return tableArgument(
                    value.getNamedArgumentExpression().getKey(),
                    value.getNamedArgumentExpression().getValue());
        }
        SubqueryExpression subquery = value.getSubqueryExpression();
        if (subquery.getSubqueryType() != SubqueryExpression.SubqueryType.SUBQUERY_TYPE_TABLE_ARG) {
            return new Argument.Value(name, expr(value), null);
        }
        Step table = relations.step(relations.referenced(subquery.getPlanId()));
        Expressions onTable = relations.expressionsOn(table);
        SubqueryExpression.TableArgOptions options = subquery.getTableArgOptions();
        Argument.Partitions partitions = new Argument.Partitions(
                onTable.exprs(options.getPartitionSpecList()),
                options.getWithSinglePartition(),
                FrontEnd.orderings(options.getOrderSpecList().stream()
                        .map(onTable::ordering)
                        .toList()));
        return new Argument.Rows(name, FrontEnd.query(table.frame()).asInput(), true, partitions, null);
    }

    private Column subquery(SubqueryExpression subquery) {
        DataFrame rows = relations
                .step(relations.referenced(subquery.getPlanId()), visible())
                .frame();
        return switch (subquery.getSubqueryType()) {
            case SUBQUERY_TYPE_SCALAR -> rows.scalar();
            case SUBQUERY_TYPE_EXISTS -> rows.exists();
            case SUBQUERY_TYPE_IN -> {
                List<Expr> values = exprs(subquery.getInSubqueryValuesList());
                if (values.size() == 1
                        && values.getFirst() instanceof Expr.Call call
                        && call.name().equals("struct")) {
                    values = call.arguments();
                }
                Expr value = values.size() == 1 ? values.getFirst() : new Expr.Row(values, null);
                yield FrontEnd.column(
                        new Expr.InQuery(value, FrontEnd.query(rows).asInput(), null));
            }
            default -> throw Refusals.unsupported("subquery", subquery.getSubqueryType());
        };
    }
}
