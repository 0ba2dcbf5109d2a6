package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.analyzer.CheckedQuery;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.session.Faults;
import dev.mullion.session.SchemaTree;
import dev.mullion.stream.Bridge;
import dev.mullion.stream.CloseableIterator;
import dev.mullion.stream.DataStreamSource;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.tuple.Tuple2;
import dev.mullion.udf.BatchFunction;
import dev.mullion.udf.UDF1;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table that is described by the steps that make it. A step checks its names and types at once and gives a new
 * DataFrame. Nothing is read until an action such as {@link #collect}, {@link #show} or {@code write} runs the steps.
 * Any number of threads may use it. A mistake in a step or in the data is a {@link MullionException}.
 *
 * <pre>{@code
 * session.read().parquet("visits")
 *         .groupBy(col("user"), window(col("time"), "1 hour"))
 *         .agg(count("*").as("visits"))
 *         .show();
 * }</pre>
 */
public final class DataFrame {
    private static final int SHOWN = 20;

    final Session session;
    final CheckedQuery query;

    DataFrame(Session session, CheckedQuery query) {
        this.session = session;
        this.query = query;
    }

    Relation input() {
        return query.asInput();
    }

    DataFrame then(Relation step) {
        return new DataFrame(session, session.state.check(step, query.around()));
    }

    /** This DataFrame under plan nodes that have no syntax. */
    DataFrame extend(BiFunction<Plan, BindContext, Plan> extension) {
        return new DataFrame(session, Faults.named(() -> query.extend(extension, session.state.context())));
    }

    /** This DataFrame, whose leading columns also answer to {@code original.col(...)}. */
    DataFrame standingFor(DataFrame original) {
        return new DataFrame(session, query.standingFor(original.query));
    }

    /** Does {@code work} with the plan of all the steps. */
    <T> T run(Function<Result, T> work) {
        return session.state.withPlan(
                query,
                (plan, context) ->
                        work.apply(new Result(Result.Kind.TABLE, plan, context, session.state, RunReport.NOTHING)));
    }

    // What it is

    /** The session that it belongs to. */
    public Session session() {
        return session;
    }

    /** The names and types of the columns. */
    public StructType schema() {
        return query.schema();
    }

    /** The columns' names. */
    public String[] columns() {
        return query.names().toArray(new String[0]);
    }

    /** Each column's name with Spark's short name of its type. */
    public List<Map.Entry<String, String>> dtypes() {
        return schema().fields().stream()
                .map(field -> Map.entry(field.name(), field.type().simpleName()))
                .toList();
    }

    /** Prints the schema as a tree. */
    public void printSchema() {
        printSchema(0);
    }

    /** Prints so many levels of the schema as a tree. */
    public void printSchema(int levels) {
        System.out.println(SchemaTree.of(schema(), levels));
    }

    /** Prints the optimized plan. */
    public void explain() {
        explain("simple");
    }

    /** Prints the optimized plan, and if {@code extended} also the analyzed one. */
    public void explain(boolean extended) {
        explain(extended ? "extended" : "simple");
    }

    /** Prints what EXPLAIN gives in the mode simple, extended, formatted, cost, codegen or analyze. */
    public void explain(String mode) {
        System.out.println(Inspection.explain(this, mode));
    }

    /** Whether it reads a stream. */
    public boolean isStreaming() {
        return query.isStream();
    }

    /** Whether its rows were given by the program or by a command, so that there is nothing to compute. */
    public boolean isLocal() {
        return Inspection.isLocal(this);
    }

    /** The URIs of the files that it reads. */
    public String[] inputFiles() {
        return Inspection.inputFiles(this);
    }

    /** Whether the two have the same optimized plan, apart from the columns' names. If so, they have the same rows. */
    public boolean sameSemantics(DataFrame other) {
        return Inspection.meaning(this).equals(Inspection.meaning(other));
    }

    /** A number that DataFrames with the {@link #sameSemantics} share within this process. */
    public int semanticHash() {
        return Inspection.meaning(this).hashCode();
    }

    // Columns

    /** This DataFrame's column of that name, even after a join has brought another. {@code "*"} stands for all of them. */
    public Column col(String name) {
        return Reshaping.column(this, name);
    }

    /** The same as {@link #col}. */
    public Column apply(String name) {
        return col(name);
    }

    /** The columns whose whole names fit a regular expression, which stands in backquotes. */
    public Column colRegex(String regex) {
        return Reshaping.matching(this, regex);
    }

    /** These values of each row. If one of them aggregates, the result is one row. */
    public DataFrame select(Column... columns) {
        return select(List.of(columns));
    }

    /** As {@link #select(Column...)}. */
    public DataFrame select(List<Column> columns) {
        return Reshaping.select(this, columns);
    }

    /** The columns of these names. */
    public DataFrame select(String first, String... others) {
        return select(Syntax.columns(first, others));
    }

    /** The items of a select list, in SQL. */
    public DataFrame selectExpr(String... items) {
        return select(Stream.of(items).map(functions::expr).toList());
    }

    /** With one more column, or with a new value for the column of that name. */
    public DataFrame withColumn(String name, Column value) {
        return withColumns(Map.of(name, value));
    }

    /** As {@link #withColumn}, for several columns at once. */
    public DataFrame withColumns(Map<String, Column> values) {
        return Reshaping.with(this, values);
    }

    /** With another name for a column, if there is such a column. */
    public DataFrame withColumnRenamed(String existing, String name) {
        return withColumnsRenamed(Map.of(existing, name));
    }

    /** As {@link #withColumnRenamed}, for each entry in the map's order. */
    public DataFrame withColumnsRenamed(Map<String, String> names) {
        return Reshaping.renamed(this, names);
    }

    /** Without the columns of these names, if there are any. */
    public DataFrame drop(String... names) {
        return Reshaping.dropNamed(this, List.of(names));
    }

    /** Without these columns, if it has them. */
    public DataFrame drop(Column first, Column... others) {
        return Reshaping.drop(
                this, Stream.concat(Stream.of(first), Stream.of(others)).toList());
    }

    /** With these names for all the columns, or as it is if there are none. */
    public DataFrame toDF(String... names) {
        return Reshaping.named(this, names.length == 0 ? schema().names() : List.of(names));
    }

    /** The columns of the schema, found by name and cast to its types. One that is missing is NULL. */
    public DataFrame to(StructType schema) {
        return new ByName(session.state.settings().current().caseSensitive(), true).conformed(this, schema);
    }

    /** A row for each column but {@code index}, and a column for each value of that one, in their order. It runs a query. */
    public DataFrame transpose(Column index) {
        return Transposition.of(this, index);
    }

    /** Under a table's name, so that {@code col("name.column")} finds its columns. */
    public DataFrame alias(String name) {
        return then(new Relation.Aliased(input(), name, List.of(), null));
    }

    /** The same as {@link #alias}. */
    public DataFrame as(String name) {
        return alias(name);
    }

    /** Each row as the text of a JSON object, in the column {@code value}. */
    public DataFrame toJSON() {
        return select(Syntax.call("to_json", Syntax.call("struct", col("*"))).as("value"));
    }

    /** What {@code step} makes of this DataFrame, so that calls can go on in a chain. */
    public <T> T transform(Function<DataFrame, T> step) {
        return step.apply(this);
    }

    // Rows

    /** The rows that meet the condition, which may also read a column that a select has left out. */
    public DataFrame filter(Column condition) {
        return DroppedColumns.reach(this, input -> new Relation.Filter(input, condition.expr, null));
    }

    /** The rows that meet a condition in SQL. */
    public DataFrame filter(String condition) {
        return filter(functions.expr(condition));
    }

    /** The same as {@link #filter(Column)}. */
    public DataFrame where(Column condition) {
        return filter(condition);
    }

    /** The same as {@link #filter(String)}. */
    public DataFrame where(String condition) {
        return filter(condition);
    }

    /** The first rows. */
    public DataFrame limit(int count) {
        return then(new Relation.Limit(input(), Syntax.value(count), null, null));
    }

    /** Without the first rows. */
    public DataFrame offset(int count) {
        return then(new Relation.Limit(input(), null, Syntax.value(count), null));
    }

    /** Each row once. */
    public DataFrame distinct() {
        return dropDuplicates();
    }

    /** The first row of each distinct value of these columns, or of all columns if there are none. */
    public DataFrame dropDuplicates(String... columns) {
        return Reshaping.deduplicate(this, List.of(columns), false);
    }

    /**
     * As {@link #dropDuplicates}, on a stream with a watermark, for duplicates that lie no further apart than its delay.
     * Their event times may differ, and a key is forgotten after that delay.
     */
    public DataFrame dropDuplicatesWithinWatermark(String... columns) {
        return Reshaping.deduplicate(this, List.of(columns), true);
    }

    /**
     * Makes a column the event time of a stream, whose rows may come up to {@code delay} behind the latest one, such as
     * {@code 10 minutes}. Windows close and state is freed by it. It changes nothing on a DataFrame that is no stream.
     */
    public DataFrame withWatermark(String eventTime, String delay) {
        return then(new Relation.Watermarked(input(), Syntax.name(eventTime), delay, null));
    }

    /** In the order of the keys, which may also read a column that a select has left out. */
    public DataFrame sort(Column... keys) {
        return DroppedColumns.sort(this, Syntax.orderings(List.of(keys)));
    }

    /** In the upward order of these columns. */
    public DataFrame sort(String first, String... others) {
        return DroppedColumns.sort(this, Syntax.orderings(Syntax.columns(first, others)));
    }

    /** The same as {@link #sort(Column...)}. */
    public DataFrame orderBy(Column... keys) {
        return sort(keys);
    }

    /** The same as {@link #sort(String, String...)}. */
    public DataFrame orderBy(String first, String... others) {
        return sort(first, others);
    }

    /** Each row with this probability. */
    public DataFrame sample(double fraction) {
        return sample(false, fraction);
    }

    /** Each row with this probability. The same seed picks the same rows. */
    public DataFrame sample(double fraction, long seed) {
        return sample(false, fraction, seed);
    }

    /** As {@link #sample(boolean, double, long)}, with a new seed. */
    public DataFrame sample(boolean withReplacement, double fraction) {
        return sample(withReplacement, fraction, Sampling.newSeed());
    }

    /** With replacement, each row appears {@code fraction} times on average. */
    public DataFrame sample(boolean withReplacement, double fraction, long seed) {
        return withReplacement ? Sampling.repeated(this, fraction, seed) : Sampling.once(this, fraction, seed);
    }

    /** The same as {@link #stat}. */
    public DataFrame sampleBy(String column, Map<?, Double> fractions, long seed) {
        return stat().sampleBy(column, fractions, seed);
    }

    /** Deals each row to one of the results, at random and in proportion to the weights. */
    public DataFrame[] randomSplit(double[] weights, long seed) {
        return Sampling.split(this, weights, seed);
    }

    /** As {@link #randomSplit(double[], long)}, with a new seed. */
    public DataFrame[] randomSplit(double[] weights) {
        return randomSplit(weights, Sampling.newSeed());
    }

    // Partitions

    /** In exactly so many partitions: rows with equal keys together, or without keys dealt out evenly. */
    public DataFrame repartition(int partitions, Column... keys) {
        return spread(Relation.Spread.HASH, partitions, keys);
    }

    /** In partitions that keep rows with equal keys together. */
    public DataFrame repartition(Column... keys) {
        return spread(Relation.Spread.HASH, null, keys);
    }

    /** In so many partitions, each of which has a range of the keys. */
    public DataFrame repartitionByRange(int partitions, Column... keys) {
        return spread(Relation.Spread.RANGE, partitions, keys);
    }

    /** In partitions that each have a range of the keys. */
    public DataFrame repartitionByRange(Column... keys) {
        return spread(Relation.Spread.RANGE, null, keys);
    }

    /** In at most so many partitions, by joining neighbours. */
    public DataFrame coalesce(int partitions) {
        return spread(Relation.Spread.COALESCE, partitions);
    }

    /** Puts each row in the partition of that number, modulo their count. NULL is the first. */
    public DataFrame repartitionById(int partitions, Column number) {
        return spread(Relation.Spread.NUMBER, partitions, number);
    }

    private DataFrame spread(Relation.Spread spread, @Nullable Integer partitions, Column... keys) {
        return then(new Relation.Repartition(input(), spread, partitions, Syntax.orderings(List.of(keys)), null));
    }

    /** With each partition in the order of the keys. */
    public DataFrame sortWithinPartitions(Column... keys) {
        return DroppedColumns.reach(
                this, input -> new Relation.SortWithinPartitions(input, Syntax.orderings(List.of(keys)), null));
    }

    /** With each partition in the upward order of these columns. */
    public DataFrame sortWithinPartitions(String first, String... others) {
        return sortWithinPartitions(Syntax.columns(first, others).toArray(new Column[0]));
    }

    /** With a hint: broadcast, repartition, repartition_by_range, coalesce or rebalance. Any other changes nothing, as in Spark. */
    public DataFrame hint(String name, Object... arguments) {
        return then(new Relation.Hint(
                input(),
                name,
                Stream.of(arguments)
                        .map(each -> each instanceof String column ? Syntax.name(column) : Syntax.value(each))
                        .toList(),
                null));
    }

    // Groups

    /** Groups the rows that agree in these values. */
    public GroupedData groupBy(Column... keys) {
        return GroupedData.plain(this, List.of(keys));
    }

    /** Groups the rows that agree in these columns. */
    public GroupedData groupBy(String first, String... others) {
        return GroupedData.plain(this, Syntax.columns(first, others));
    }

    /** Groups by each leading part of the keys, down to none. */
    public GroupedData rollup(Column... keys) {
        return GroupedData.rollup(this, List.of(keys));
    }

    /** As {@link #rollup(Column...)}. */
    public GroupedData rollup(String first, String... others) {
        return GroupedData.rollup(this, Syntax.columns(first, others));
    }

    /** Groups by each subset of the keys. */
    public GroupedData cube(Column... keys) {
        return GroupedData.cube(this, List.of(keys));
    }

    /** As {@link #cube(Column...)}. */
    public GroupedData cube(String first, String... others) {
        return GroupedData.cube(this, Syntax.columns(first, others));
    }

    /** Groups by each of the sets, which are made of the keys. */
    public GroupedData groupingSets(List<List<Column>> sets, Column... keys) {
        return GroupedData.ofSets(this, sets, List.of(keys));
    }

    /** One row of aggregates over all the rows. */
    public DataFrame agg(Column first, Column... others) {
        return groupBy().agg(first, others);
    }

    /** As {@link GroupedData#agg(Map)}, over all the rows. */
    public DataFrame agg(Map<String, String> functionByColumn) {
        return groupBy().agg(functionByColumn);
    }

    /** A row for each of the {@code values} of each row: the ids, the value's column name, and the value. */
    public DataFrame unpivot(Column[] ids, Column[] values, String nameColumn, String valueColumn) {
        return Pivoting.undo(this, List.of(ids), List.of(values), nameColumn, valueColumn);
    }

    /** As {@link #unpivot(Column[], Column[], String, String)}, for all the columns that are no id. */
    public DataFrame unpivot(Column[] ids, String nameColumn, String valueColumn) {
        return unpivot(ids, new Column[0], nameColumn, valueColumn);
    }

    // A program's own code

    /** The rows that the function makes of each batch of rows. It is the Java form of {@code mapInPandas}. */
    public DataFrame mapBatches(BatchFunction function, StructType schema) {
        return Mapping.batches(this, function, schema);
    }

    /** For each row, the one that the function gives, as anything that {@link Session#createDataFrame(List, StructType)} takes. */
    public DataFrame map(UDF1<Row, ?> function, StructType schema) {
        return flatMap(row -> Collections.singleton(function.call(row)), schema);
    }

    /** As {@link #map}, with any number of rows for each. */
    public DataFrame flatMap(UDF1<Row, ? extends Iterable<?>> function, StructType schema) {
        return Mapping.rows(this, function, schema);
    }

    // As a DataStream

    /** The rows as a stream that ends, which plays the part of Spark's RDD. */
    public RDD<Row> rdd() {
        return new RDD<>(session, toDataStream(StreamExecutionEnvironment.getExecutionEnvironment()));
    }

    /** The rows as a source of the environment's job. They keep their event time and watermarks, if they have any. */
    public DataStreamSource<Row> toDataStream(StreamExecutionEnvironment environment) {
        return toDataStream(environment, Row.class);
    }

    /** As {@link #toDataStream(StreamExecutionEnvironment)}, with the elements that {@link #collect(Class)} gives. */
    public <T> DataStreamSource<T> toDataStream(StreamExecutionEnvironment environment, Class<T> type) {
        return Bridge.source(environment, "DataFrame", FrameElements.appended(this, type));
    }

    /** For a stream that updates: each row after true if it is added, and after false if it is withdrawn. */
    public DataStreamSource<Tuple2<Boolean, Row>> toRetractStream(StreamExecutionEnvironment environment) {
        return Bridge.source(
                environment, "DataFrame", new FrameElements(this, (row, isAdded) -> Tuple2.of(isAdded, row)));
    }

    // Two DataFrames

    /** Each row with each row of {@code right}. */
    public DataFrame crossJoin(DataFrame right) {
        return Combining.join(this, right, new Relation.Criterion.Always(), "cross");
    }

    /** The same as {@link #crossJoin}. */
    public DataFrame join(DataFrame right) {
        return crossJoin(right);
    }

    /** The inner join on a column that both have, which appears once. */
    public DataFrame join(DataFrame right, String using) {
        return join(right, using, "inner");
    }

    /** A join on a column that both have. See {@link #join(DataFrame, Column, String)} for the kinds. */
    public DataFrame join(DataFrame right, String using, String kind) {
        return join(right, List.of(using), kind);
    }

    /** The inner join on columns that both have, which appear once. */
    public DataFrame join(DataFrame right, String[] using) {
        return join(right, using, "inner");
    }

    /** A join on columns that both have, which appear once. */
    public DataFrame join(DataFrame right, String[] using, String kind) {
        return Combining.using(this, right, List.of(using), kind);
    }

    /** The inner join on columns that both have, which appear once. */
    public DataFrame join(DataFrame right, List<String> using) {
        return join(right, using, "inner");
    }

    /** A join on columns that both have, which appear once. */
    public DataFrame join(DataFrame right, List<String> using, String kind) {
        return Combining.using(this, right, using, kind);
    }

    /** The inner join. */
    public DataFrame join(DataFrame right, Column condition) {
        return join(right, condition, "inner");
    }

    /** A join of the kind inner, cross, left, right, full (or outer), semi or anti, in any of the spellings that Spark takes. */
    public DataFrame join(DataFrame right, Column condition, String kind) {
        return Combining.on(this, right, condition, kind);
    }

    /** The rows of both, with their columns matched by position. Duplicates stay. */
    public DataFrame union(DataFrame other) {
        return Combining.sets(this, other, Relation.SetKind.UNION, false);
    }

    /** The distinct rows that both have. */
    public DataFrame intersect(DataFrame other) {
        return Combining.sets(this, other, Relation.SetKind.INTERSECT, true);
    }

    /** Each row as often as the side with fewer copies has it. */
    public DataFrame intersectAll(DataFrame other) {
        return Combining.sets(this, other, Relation.SetKind.INTERSECT, false);
    }

    /** The distinct rows that {@code other} lacks. */
    public DataFrame except(DataFrame other) {
        return Combining.sets(this, other, Relation.SetKind.EXCEPT, true);
    }

    /** The rows that are left when each row of {@code other} has cancelled one. */
    public DataFrame exceptAll(DataFrame other) {
        return Combining.sets(this, other, Relation.SetKind.EXCEPT, false);
    }

    /** The same as {@link #union}. */
    public DataFrame unionAll(DataFrame other) {
        return union(other);
    }

    /** The same as {@link #except}. */
    public DataFrame subtract(DataFrame other) {
        return except(other);
    }

    /** The rows of both, with their columns and their structs' fields matched by name. */
    public DataFrame unionByName(DataFrame other) {
        return unionByName(other, false);
    }

    /** As {@link #unionByName(DataFrame)}. A missing column is NULL if that is allowed. */
    public DataFrame unionByName(DataFrame other, boolean allowMissingColumns) {
        return new ByName(session.state.settings().current().caseSensitive(), allowMissingColumns).union(this, other);
    }

    /** The one value of this DataFrame, as a subquery. */
    public Column scalar() {
        return new Column(new Expr.ScalarQuery(input(), null));
    }

    /** Whether this DataFrame has a row, as a subquery. */
    public Column exists() {
        return new Column(new Expr.Exists(input(), null));
    }

    // Missing values and statistics

    /** Drops, fills and replaces values. */
    public DataFrameNaFunctions na() {
        return new DataFrameNaFunctions(this);
    }

    /** The same as {@link DataFrameNaFunctions#drop()}. */
    public DataFrame dropna() {
        return na().drop();
    }

    /** The same as {@link DataFrameNaFunctions#drop(String, String...)}. */
    public DataFrame dropna(String how, String... columns) {
        return na().drop(how, columns);
    }

    /** The same as {@link DataFrameNaFunctions#drop(int, String...)}. */
    public DataFrame dropna(int atLeast, String... columns) {
        return na().drop(atLeast, columns);
    }

    /** The same as {@link DataFrameNaFunctions#fill(Object, String...)}. */
    public DataFrame fillna(Object value, String... columns) {
        return na().fill(value, columns);
    }

    /** The same as {@link DataFrameNaFunctions#fill(Map)}. */
    public DataFrame fillna(Map<String, ?> valueByColumn) {
        return na().fill(valueByColumn);
    }

    /** With {@code value} in the place of {@code old} in these columns, or in all of its kind if there are none. */
    public DataFrame replace(Object old, @Nullable Object value, String... columns) {
        return na().replace(columns, Collections.singletonMap(old, value));
    }

    /** The same as {@link DataFrameNaFunctions#replace(String, Map)}. */
    public DataFrame replace(String column, Map<?, ?> replacements) {
        return na().replace(column, replacements);
    }

    /** Statistics of columns. */
    public DataFrameStatFunctions stat() {
        return new DataFrameStatFunctions(this);
    }

    /** The same as {@link DataFrameStatFunctions#approxQuantile(String, double[], double)}. */
    public double[] approxQuantile(String column, double[] probabilities, double relativeError) {
        return stat().approxQuantile(column, probabilities, relativeError);
    }

    /** The same as {@link DataFrameStatFunctions#corr(String, String)}. */
    public double corr(String first, String second) {
        return stat().corr(first, second);
    }

    /** The same as {@link DataFrameStatFunctions#cov}. */
    public double cov(String first, String second) {
        return stat().cov(first, second);
    }

    /** The same as {@link DataFrameStatFunctions#crosstab}. */
    public DataFrame crosstab(String rows, String columns) {
        return stat().crosstab(rows, columns);
    }

    /** The same as {@link DataFrameStatFunctions#freqItems(String[], double)}. */
    public DataFrame freqItems(String[] columns, double support) {
        return stat().freqItems(columns, support);
    }

    /** The same as {@link DataFrameStatFunctions#freqItems(String...)}. */
    public DataFrame freqItems(String... columns) {
        return stat().freqItems(columns);
    }

    /** The count, mean, standard deviation, minimum and maximum of these columns, or of all numbers and strings, as text. */
    public DataFrame describe(String... columns) {
        return Summary.of(columns.length == 0 ? this : select(Syntax.columns(columns)), Summary.BRIEF);
    }

    /** As {@link #describe}, with the quartiles, or with these statistics: count, count_distinct, approx_count_distinct, mean, stddev, min, max, or a percentage such as {@code 90%}. */
    public DataFrame summary(String... statistics) {
        return Summary.of(this, statistics.length == 0 ? Summary.FULL : List.of(statistics));
    }

    // Running it

    /** All the rows. */
    public List<Row> collect() {
        return Actions.collect(this, row -> row);
    }

    /** The same as {@link #collect()}. */
    public List<Row> collectAsList() {
        return collect();
    }

    /** All the rows as records or beans, filled by their properties' names, or the values of the one column. */
    public <T> List<T> collect(Class<T> type) {
        return Actions.collect(this, JavaObjects.builder(schema(), type));
    }

    /** The number of rows. */
    @CanIgnoreReturnValue
    public long count() {
        return groupBy().count().collect().getFirst().getLong(0);
    }

    /** Whether there is no row. */
    public boolean isEmpty() {
        return select().take(1).isEmpty();
    }

    /** The first rows. */
    public List<Row> take(int count) {
        return limit(count).collect();
    }

    /** The same as {@link #take}. */
    public List<Row> takeAsList(int count) {
        return take(count);
    }

    /** The same as {@link #take}. */
    public List<Row> head(int count) {
        return take(count);
    }

    /** The first row, or a {@link NoSuchElementException}. */
    public Row first() {
        return take(1).stream().findFirst().orElseThrow(() -> new NoSuchElementException("The DataFrame has no rows."));
    }

    /** The same as {@link #first}. */
    public Row head() {
        return first();
    }

    /** The last rows. */
    public List<Row> tail(int count) {
        return Actions.tail(this, count);
    }

    /** The rows, computed as they are asked for. Close it if you stop before the end. */
    public CloseableIterator<Row> toLocalIterator() {
        return new RowIterator(this);
    }

    /** Hands over each row in order, one call at a time but perhaps from several threads. */
    public void foreach(Consumer<Row> action) {
        Actions.forEach(this, rows -> rows.forEach(action));
    }

    /** Hands over the rows of each partition that has any, on this thread. */
    public void foreachPartition(Consumer<Iterator<Row>> action) {
        Actions.forEachPartition(this, action);
    }

    /** Hands over the rows as vectors, in order, one call at a time but perhaps from several threads. */
    @CanIgnoreReturnValue
    public RunReport forEachBatch(Consumer<Batch> action) {
        return run(result -> result.forEachBatch(action));
    }

    /** Prints the first 20 rows, with values cut to 20 characters. */
    public void show() {
        show(SHOWN);
    }

    /** Prints the first rows, with values cut to 20 characters. */
    public void show(int rows) {
        show(rows, true);
    }

    /** Prints the first 20 rows. */
    public void show(boolean truncate) {
        show(SHOWN, truncate);
    }

    /** Prints the first rows. */
    public void show(int rows, boolean truncate) {
        show(rows, truncate ? SHOWN : 0);
    }

    /** Prints the first rows, with values cut to so many characters, or whole for 0. */
    public void show(int rows, int truncate) {
        show(rows, truncate, false);
    }

    /** As {@link #show(int, int)}, and if {@code vertical} with a line for each value. */
    public void show(int rows, int truncate, boolean vertical) {
        System.out.println(showString(rows, truncate, vertical));
    }

    /** What {@link #show(int, int, boolean)} prints. */
    public String showString(int rows, int truncate, boolean vertical) {
        return ShowText.of(this, rows, truncate, vertical);
    }

    // Keeping it

    /** Starts to store the rows in files, a table or a database. */
    public DataFrameWriter write() {
        return new DataFrameWriter(this);
    }

    /** Starts to create, replace or add to a table of the catalog. */
    public DataFrameWriterV2 writeTo(String table) {
        return new DataFrameWriterV2(this, table);
    }

    /** Starts to describe the query that runs this stream and takes its rows. */
    public DataStreamWriter writeStream() {
        return new DataStreamWriter(this);
    }

    /** Gives it a name in SQL for this session. The name must be free. */
    public void createTempView(String name) {
        session.state.createView(name, false, false, query);
    }

    /** Gives it a name in SQL for this session. */
    public void createOrReplaceTempView(String name) {
        session.state.createView(name, false, true, query);
    }

    /** Gives it the name {@code global_temp.name}, which must be free. */
    public void createGlobalTempView(String name) {
        session.state.createView(name, true, false, query);
    }

    /** Gives it the name {@code global_temp.name}. */
    public void createOrReplaceGlobalTempView(String name) {
        session.state.createView(name, true, true, query);
    }

    /** The same as {@link #createOrReplaceTempView}. */
    public void registerTempTable(String name) {
        createOrReplaceTempView(name);
    }

    /** Keeps the rows from their first use on, for this DataFrame and those built on it, in memory as far as they fit. */
    @CanIgnoreReturnValue
    public DataFrame cache() {
        return persist();
    }

    /** The same as {@link #cache}. */
    @CanIgnoreReturnValue
    public DataFrame persist() {
        return persist(StorageLevel.MEMORY_AND_DISK);
    }

    /** As {@link #cache}. Every level but NONE spills to disk what does not fit in memory. */
    @CanIgnoreReturnValue
    public DataFrame persist(StorageLevel level) {
        if (level != StorageLevel.NONE) {
            session.state.caches().add(query, level.name());
        }
        return this;
    }

    /** Frees the cached rows. */
    @CanIgnoreReturnValue
    public DataFrame unpersist() {
        session.state.caches().remove(query);
        return this;
    }

    /** Frees the cached rows, which is always done when this returns. */
    @CanIgnoreReturnValue
    public DataFrame unpersist(boolean blocking) {
        return unpersist();
    }

    /** The level that it is cached at. */
    public StorageLevel storageLevel() {
        return session.state.caches().levelOf(query).map(StorageLevel::valueOf).orElse(StorageLevel.NONE);
    }

    /** Computes the rows now, and gives a DataFrame that has them and none of the steps that led to them. */
    public DataFrame checkpoint() {
        return checkpoint(true);
    }

    /** As {@link #checkpoint()}, but unless {@code eager} the rows are computed at their first use. */
    public DataFrame checkpoint(boolean eager) {
        return new DataFrame(
                session, session.state.caches().checkpoint(query, eager).query());
    }

    /** The same as {@link #checkpoint()}. */
    public DataFrame localCheckpoint() {
        return checkpoint();
    }

    /** The same as {@link #checkpoint(boolean)}. */
    public DataFrame localCheckpoint(boolean eager) {
        return checkpoint(eager);
    }

    @Override
    public String toString() {
        return dtypes().stream()
                .map(type -> type.getKey() + ": " + type.getValue())
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
