package dev.mullion.connect.plan;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.Session;
import dev.mullion.connect.session.Step;
import dev.mullion.connect.udf.PythonFunctions;
import dev.mullion.connect.udf.PythonSteps;
import dev.mullion.connect.value.Refusals;
import dev.mullion.connect.value.Types;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.syntax.Relation.OneRow;
import dev.mullion.planner.syntax.Relation.TableFunction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.connect.proto.CollectMetrics;
import org.apache.spark.connect.proto.DataType;
import org.apache.spark.connect.proto.Deduplicate;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.Hint;
import org.apache.spark.connect.proto.HtmlString;
import org.apache.spark.connect.proto.Range;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.Repartition;
import org.apache.spark.connect.proto.RepartitionByExpression;
import org.apache.spark.connect.proto.Sample;
import org.apache.spark.connect.proto.ShowString;
import org.apache.spark.connect.proto.Sort;
import org.apache.spark.connect.proto.Unpivot;
import org.jspecify.annotations.Nullable;

/** Builds the DataFrame of one relation. A step's inputs are read before its expressions, which name their columns. */
final class StepBuilder {
    private final Relations relations;
    private final Session session;
    private final Relation relation;
    private final List<Step> around;
    private final List<Step> inputs = new ArrayList<>();
    private final List<Step.Note> notes = new ArrayList<>();
    private final List<Step.Observation> observations = new ArrayList<>();
    private final Expressions expressions;
    private boolean isAnswer;

    StepBuilder(Relations relations, Relation relation, List<Step> around) {
        this.relations = relations;
        this.relation = relation;
        this.around = around;
        session = relations.client.session();
        expressions = new Expressions(relations, inputs, around);
    }

    Step build() {
        DataFrame frame = frame();
        return new Step(
                relation,
                frame,
                List.copyOf(inputs),
                isAnswer,
                List.copyOf(notes),
                observations.stream().distinct().toList());
    }

    private DataFrame input(Relation input) {
        return add(relations.step(input, around));
    }

    private DataFrame add(Step input) {
        inputs.add(input);
        notes.addAll(input.notes());
        observations.addAll(input.observations());
        isAnswer |= input.isAnswer();
        return input.frame();
    }

    private DataFrame frame() {
        Relation r = relation;
        return switch (r.getRelTypeCase()) {
            case READ -> Reads.of(r.getRead(), session);
            case SQL -> new SqlStatement(relations, r).frame();
            case WITH_RELATIONS ->
                r.getWithRelations().getRoot().hasSql()
                        ? new SqlStatement(relations, r).frame()
                        : input(r.getWithRelations().getRoot());
            case RANGE -> range(r.getRange());
            case LOCAL_RELATION, CHUNKED_CACHED_LOCAL_RELATION -> localRows();
            case CACHED_REMOTE_RELATION ->
                relations.client.held().get(r.getCachedRemoteRelation().getRelationId());
            case UNRESOLVED_TABLE_VALUED_FUNCTION ->
                tableFunction(
                        r.getUnresolvedTableValuedFunction().getFunctionName().toLowerCase(Locale.ROOT),
                        r.getUnresolvedTableValuedFunction().getArgumentsList(),
                        null);
            case COMMON_INLINE_USER_DEFINED_TABLE_FUNCTION -> {
                var call = r.getCommonInlineUserDefinedTableFunction();
                yield tableFunction(
                        call.getFunctionName(),
                        call.getArgumentsList(),
                        new PythonFunctions(relations.client).definition(call));
            }
            case PROJECT ->
                project(r.getProject().hasInput() ? input(r.getProject().getInput()) : leaf(new OneRow(null)));
            case WITH_COLUMNS ->
                withColumns(
                        input(r.getWithColumns().getInput()), r.getWithColumns().getAliasesList());
            case WITH_COLUMNS_RENAMED -> renamed(input(r.getWithColumnsRenamed().getInput()));
            case DROP -> drop(input(r.getDrop().getInput()));
            case TO_DF -> input(r.getToDf().getInput()).toDF(strings(r.getToDf().getColumnNamesList()));
            case TO_SCHEMA ->
                noted(
                        input(r.getToSchema().getInput())
                                .to(Types.readSchema(r.getToSchema().getSchema())),
                        r.getToSchema().getSchema());
            case SUBQUERY_ALIAS ->
                input(r.getSubqueryAlias().getInput())
                        .alias(r.getSubqueryAlias().getAlias());
            case FILTER ->
                input(r.getFilter().getInput())
                        .filter(expressions.column(r.getFilter().getCondition()));
            case LIMIT -> input(r.getLimit().getInput()).limit(r.getLimit().getLimit());
            case OFFSET -> input(r.getOffset().getInput()).offset(r.getOffset().getOffset());
            case SORT -> sort(r.getSort());
            case SAMPLE -> sample(r.getSample());
            case DEDUPLICATE -> deduplicate(r.getDeduplicate());
            case REPARTITION -> repartition(r.getRepartition());
            case REPARTITION_BY_EXPRESSION -> repartition(r.getRepartitionByExpression());
            case HINT -> hint(r.getHint());
            case WITH_WATERMARK ->
                input(r.getWithWatermark().getInput())
                        .withWatermark(
                                r.getWithWatermark().getEventTime(),
                                r.getWithWatermark().getDelayThreshold());
            case COLLECT_METRICS -> observe(r.getCollectMetrics());
            case UNPIVOT -> unpivot(r.getUnpivot());
            case TRANSPOSE -> transpose(input(r.getTranspose().getInput()));
            case AGGREGATE -> Groups.aggregate(input(r.getAggregate().getInput()), r.getAggregate(), expressions);
            case JOIN ->
                Pairs.join(input(r.getJoin().getLeft()), input(r.getJoin().getRight()), r.getJoin(), expressions);
            case LATERAL_JOIN ->
                Pairs.lateral(
                        input(r.getLateralJoin().getLeft()),
                        add(relations.step(r.getLateralJoin().getRight(), expressions.visible())),
                        r.getLateralJoin(),
                        expressions);
            case SET_OP ->
                Pairs.combine(
                        input(r.getSetOp().getLeftInput()), input(r.getSetOp().getRightInput()), r.getSetOp());
            case MAP_PARTITIONS ->
                new PythonSteps(relations.client)
                        .partitions(
                                input(r.getMapPartitions().getInput()),
                                r.getMapPartitions().getFunc());
            case GROUP_MAP ->
                new PythonSteps(relations.client)
                        .groups(
                                input(r.getGroupMap().getInput()),
                                expressions.columns(r.getGroupMap().getGroupingExpressionsList()),
                                r.getGroupMap().getFunc());
            case CO_GROUP_MAP ->
                new PythonSteps(relations.client)
                        .cogroups(
                                input(r.getCoGroupMap().getInput()),
                                expressions.columns(r.getCoGroupMap().getInputGroupingExpressionsList()),
                                input(r.getCoGroupMap().getOther()),
                                expressions.columns(r.getCoGroupMap().getOtherGroupingExpressionsList()),
                                r.getCoGroupMap().getFunc());
            case FILL_NA -> MissingValues.fill(input(r.getFillNa().getInput()), r.getFillNa());
            case DROP_NA -> MissingValues.drop(input(r.getDropNa().getInput()), r.getDropNa());
            case REPLACE -> MissingValues.replace(input(r.getReplace().getInput()), r.getReplace());
            case SAMPLE_BY -> Statistics.sampleBy(input(r.getSampleBy().getInput()), r.getSampleBy(), expressions);
            case CROSSTAB ->
                input(r.getCrosstab().getInput())
                        .crosstab(r.getCrosstab().getCol1(), r.getCrosstab().getCol2());
            case SUMMARY ->
                input(r.getSummary().getInput()).summary(strings(r.getSummary().getStatisticsList()));
            case DESCRIBE ->
                input(r.getDescribe().getInput())
                        .describe(strings(r.getDescribe().getColsList()));
            case FREQ_ITEMS -> Statistics.freqItems(input(r.getFreqItems().getInput()), r.getFreqItems());
            default -> {
                isAnswer = true;
                yield answer();
            }
        };
    }

    /** The relations that stand for actions. */
    private DataFrame answer() {
        Relation r = relation;
        return switch (r.getRelTypeCase()) {
            case SHOW_STRING -> {
                ShowString show = r.getShowString();
                yield Answers.of(
                        session,
                        input(show.getInput()).showString(show.getNumRows(), show.getTruncate(), show.getVertical()));
            }
            case HTML_STRING -> {
                HtmlString show = r.getHtmlString();
                yield Answers.of(session, FrontEnd.html(input(show.getInput()), show.getNumRows(), show.getTruncate()));
            }
            case TAIL -> {
                DataFrame all = input(r.getTail().getInput());
                yield session.createDataFrame(all.tail(r.getTail().getLimit()), all.schema());
            }
            case COV ->
                Answers.of(
                        session,
                        input(r.getCov().getInput())
                                .cov(r.getCov().getCol1(), r.getCov().getCol2()));
            case CORR -> Statistics.corr(input(r.getCorr().getInput()), r.getCorr());
            case APPROX_QUANTILE ->
                Statistics.quantiles(input(r.getApproxQuantile().getInput()), r.getApproxQuantile());
            case CATALOG ->
                new CatalogCalls(relations.client)
                        .answer(r.getCatalog(), r.getCommon().getPlanId());
            default -> throw Refusals.unsupported("relation", r.getRelTypeCase());
        };
    }

    static String[] strings(List<String> list) {
        return list.toArray(new String[0]);
    }

    private DataFrame leaf(dev.mullion.planner.syntax.Relation syntax) {
        return FrontEnd.frame(session, syntax, around.stream().map(Step::frame).toList());
    }

    private DataFrame range(Range range) {
        return range.hasNumPartitions()
                ? session.range(range.getStart(), range.getEnd(), range.getStep(), range.getNumPartitions())
                : session.range(range.getStart(), range.getEnd(), range.getStep());
    }

    private DataFrame localRows() {
        UploadedRows rows = UploadedRows.of(relation, relations.client.artifacts());
        return noted(rows.frame(session), rows.declared());
    }

    private DataFrame tableFunction(String name, List<Expression> arguments, @Nullable FunctionDefinition own) {
        return leaf(new TableFunction(
                name,
                arguments.stream()
                        .map(each -> expressions.tableArgument(null, each))
                        .toList(),
                own,
                null));
    }

    private DataFrame project(DataFrame input) {
        List<Expression> items = relation.getProject().getExpressionsList();
        return noted(
                input.select(expressions.columns(items)),
                items.stream().map(Expression::getAlias).toList());
    }

    private DataFrame withColumns(DataFrame input, List<Expression.Alias> aliases) {
        Map<String, Column> values = new LinkedHashMap<>();
        aliases.forEach(alias -> values.put(alias.getName(0), expressions.column(alias.getExpr())));
        return noted(input.withColumns(values), aliases);
    }

    private DataFrame noted(DataFrame frame, List<Expression.Alias> aliases) {
        aliases.stream()
                .filter(alias -> !alias.getMetadata().isEmpty())
                .forEach(alias -> note(frame, alias.getName(0), alias.getMetadata()));
        return frame;
    }

    private DataFrame noted(DataFrame frame, DataType schema) {
        schema.getStruct().getFieldsList().stream()
                .filter(field -> !field.getMetadata().isEmpty())
                .forEach(field -> note(frame, field.getName(), field.getMetadata()));
        return frame;
    }

    private void note(DataFrame frame, String column, String metadata) {
        int position = frame.schema().names().lastIndexOf(column);
        notes.add(new Step.Note(FrontEnd.query(frame).references().get(position), metadata));
    }

    private DataFrame renamed(DataFrame input) {
        Map<String, String> names = new LinkedHashMap<>();
        relation.getWithColumnsRenamed()
                .getRenamesList()
                .forEach(each -> names.put(each.getColName(), each.getNewColName()));
        return input.withColumnsRenamed(names);
    }

    private DataFrame drop(DataFrame input) {
        DataFrame rest = input;
        for (Expression column : relation.getDrop().getColumnsList()) {
            rest = rest.drop(expressions.column(column));
        }
        return rest.drop(strings(relation.getDrop().getColumnNamesList()));
    }

    private DataFrame sort(Sort sort) {
        DataFrame input = input(sort.getInput());
        Column[] keys = sort.getOrderList().stream().map(expressions::ordering).toArray(Column[]::new);
        return sort.getIsGlobal() ? input.sort(keys) : input.sortWithinPartitions(keys);
    }

    private DataFrame sample(Sample sample) {
        DataFrame input = input(sample.getInput());
        long seed = sample.hasSeed()
                ? sample.getSeed()
                : ThreadLocalRandom.current().nextLong();
        return sample.getDeterministicOrder()
                ? FrontEnd.sample(input, sample.getLowerBound(), sample.getUpperBound(), seed)
                : input.sample(sample.getWithReplacement(), sample.getUpperBound() - sample.getLowerBound(), seed);
    }

    private DataFrame deduplicate(Deduplicate step) {
        DataFrame input = input(step.getInput());
        String[] keys = strings(step.getColumnNamesList());
        return step.getWithinWatermark() ? input.dropDuplicatesWithinWatermark(keys) : input.dropDuplicates(keys);
    }

    private DataFrame repartition(Repartition step) {
        DataFrame input = input(step.getInput());
        return step.getShuffle() ? input.repartition(step.getNumPartitions()) : input.coalesce(step.getNumPartitions());
    }

    private DataFrame repartition(RepartitionByExpression step) {
        DataFrame input = input(step.getInput());
        if (step.getPartitionExprsCount() == 1 && step.getPartitionExprs(0).hasDirectShufflePartitionId()) {
            Expression number =
                    step.getPartitionExprs(0).getDirectShufflePartitionId().getChild();
            return input.repartitionById(step.getNumPartitions(), expressions.column(number));
        }
        Column[] keys = expressions.array(step.getPartitionExprsList());
        if (step.getPartitionExprsList().stream().anyMatch(Expression::hasSortOrder)) {
            return step.hasNumPartitions()
                    ? input.repartitionByRange(step.getNumPartitions(), keys)
                    : input.repartitionByRange(keys);
        }
        return step.hasNumPartitions() ? input.repartition(step.getNumPartitions(), keys) : input.repartition(keys);
    }

    private DataFrame hint(Hint hint) {
        DataFrame input = input(hint.getInput());
        return input.hint(
                hint.getName(),
                hint.getParametersList().stream()
                        .map(each -> each.getLiteral().hasString()
                                ? each.getLiteral().getString()
                                : expressions.column(each))
                        .toArray());
    }

    private DataFrame observe(CollectMetrics step) {
        DataFrame input = input(step.getInput());
        if (input.isStreaming()) {
            throw Refusals.unsupported("observe on a stream");
        }
        DataFrame metrics = input.groupBy().agg(expressions.columns(step.getMetricsList()));
        observations.add(
                new Step.Observation(step.getName(), relation.getCommon().getPlanId(), metrics));
        return input;
    }

    private DataFrame unpivot(Unpivot step) {
        return input(step.getInput())
                .unpivot(
                        expressions.array(step.getIdsList()),
                        expressions.array(step.getValues().getValuesList()),
                        step.getVariableColumnName(),
                        step.getValueColumnName());
    }

    private DataFrame transpose(DataFrame input) {
        List<Column> index = expressions.columns(relation.getTranspose().getIndexColumnsList());
        return input.transpose(
                index.isEmpty()
                        ? FrontEnd.column(FrontEnd.query(input).references().getFirst())
                        : index.getFirst());
    }
}
