package dev.mullion.engine.build;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.LimitOperator;
import dev.mullion.engine.operator.MapOperator;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.RepeatOperator;
import dev.mullion.engine.sink.Write;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.sort.SortOperator;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.RangePiece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.engine.source.StreamTable;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Logical;
import dev.mullion.planner.catalog.DeadLetters;
import dev.mullion.planner.estimate.Estimates;
import dev.mullion.planner.optimizer.KeyFilters;
import dev.mullion.planner.optimizer.Optimizer;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Broadcast;
import dev.mullion.planner.plan.Filter;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Limit;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.PreviousLevel;
import dev.mullion.planner.plan.ProcessingTime;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Range;
import dev.mullion.planner.plan.Recursion;
import dev.mullion.planner.plan.Repartition;
import dev.mullion.planner.plan.Repeat;
import dev.mullion.planner.plan.RowIds;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.SharedQuery;
import dev.mullion.planner.plan.Sort;
import dev.mullion.planner.plan.SortWithinParts;
import dev.mullion.planner.plan.TimeWindows;
import dev.mullion.planner.plan.TriggerStep;
import dev.mullion.planner.plan.Union;
import dev.mullion.planner.plan.Unnest;
import dev.mullion.planner.plan.UserCode;
import dev.mullion.planner.plan.Watermark;
import dev.mullion.planner.stream.RankLimit;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.time.Zone;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Chooses the operators and exchanges for a plan, and turns its column ids into positions. */
public final class JobBuilder {
    /** Up to this many leading rows are picked from each part before one thread sorts them. */
    private static final long MAX_TOP_ROWS = 1 << 16;

    private final StreamTraits traits = new StreamTraits();
    /** The node being built, and then those above it. */
    private final Deque<Plan> path = new ArrayDeque<>();

    private final Flow.Ids ids = new Flow.Ids(() -> path.isEmpty() || traits.isStream(path.element()));
    private final Meanings meanings;
    private final Labelling labelling = new Labelling();
    private final UnionWidths unions = new UnionWidths();
    private final BindContext context;
    private final LateSteps late;
    private final DeadLetterSteps letters;
    private final Estimates estimates = new Estimates();
    private final SharedSteps shared;

    private final Inputs inputs = new Inputs() {
        @Override
        public Flow build(Plan plan, Set<Column> needed) {
            return JobBuilder.this.build(plan, needed);
        }

        @Override
        public StreamTraits traits() {
            return traits;
        }

        @Override
        public boolean arrivalMatters() {
            return path.stream()
                    .skip(1)
                    .anyMatch(plan -> plan instanceof Filter filter
                            ? RankLimit.of(filter).isPresent()
                            : !(plan instanceof Project || plan instanceof Union));
        }

        @Override
        public List<Column> originals() {
            return late.originals();
        }

        @Override
        public BindContext context() {
            return context;
        }
    };

    private JobBuilder(List<Plan> plans, Settings settings) {
        shared = new SharedSteps(KeyFilters.of(plans, settings, estimates));
        context = new BindContext(settings, Zone.of(settings.timeZone()), 0);
        late = new LateSteps(ids, traits, context);
        letters = new DeadLetterSteps(ids, context);
        meanings = new Meanings(ids, traits, settings);
    }

    public static Job build(Plan plan, Settings settings) {
        JobBuilder builder = new JobBuilder(List.of(plan), settings);
        Flow result = builder.exactly(builder.late.carryOriginals(plan));
        return builder.job(result.node(), settings, result.updates());
    }

    /** One job for all the writes. It gives no rows. A table that cannot take its query's changes is an error. */
    public static Job build(List<Write> writes, Settings settings) {
        JobBuilder builder = new JobBuilder(writes.stream().map(Write::plan).toList(), settings);
        return builder.job(new Node.Concat(writes.stream().map(builder::write).toList()), settings, false);
    }

    private Node write(Write write) {
        Node sink = meanings.write(write, () -> {
            Flow rows = exactly(late.carryOriginals(write.plan()));
            return rows.then("count", MapOperator.countingWritten(), rows.columns());
        });
        labelling.add(sink, write);
        return sink;
    }

    private Job job(Node root, Settings settings, boolean updates) {
        Node withSideWrites = letters.addTo(late.addTo(root));
        return new Job(withSideWrites, settings, updates, meanings.byNode(), labelling.labels());
    }

    private Flow exactly(Plan plan) {
        List<Column> columns = plan.columns();
        return build(plan, Set.copyOf(columns)).select(columns);
    }

    private Flow build(Plan plan, Set<Column> needed) {
        path.push(plan);
        Flow flow = meanings.of(plan, () -> steps(plan, Operands.reading(needed, late.originals())));
        path.pop();
        labelling.add(flow.node(), plan);
        return flow;
    }

    private Flow steps(Plan plan, Set<Column> needed) {
        Optional<Flow> streamed = traits.isStream(plan) ? StreamSteps.of(plan, inputs, needed) : Optional.empty();
        return streamed.isPresent()
                ? streamed.get()
                : switch (plan) {
                    case Watermark watermark -> TimeSteps.watermark(watermark, inputs, needed);
                    case TriggerStep step -> TriggerSteps.of(step, inputs, needed);
                    case ProcessingTime stamped -> TimeSteps.processingTime(stamped, inputs, needed);
                    case Scan scan -> scan(scan, needed);
                    case Range range ->
                        read(
                                range.parts() == Range.BY_SIZE
                                        ? RangePiece.cut(range.start(), range.step(), range.count())
                                        : RangePiece.cut(range.start(), range.step(), range.count(), range.parts()),
                                range.columns());
                    case Inline inline ->
                        read(RangePiece.cut(0, 1, 1), List.of())
                                .then(
                                        "inline",
                                        MapOperator.inline(Operands.types(inline.columns()), inline.rows()),
                                        inline.columns());
                    case Project project -> project(project, needed);
                    case Filter filter ->
                        OverSteps.below(filter, inputs, needed).filter(Logical.conjuncts(filter.condition()), needed);
                    case Aggregate aggregate -> shared.aggregate(aggregate, () -> aggregate(aggregate, needed), ids);
                    case AssignWindows assign -> WindowSteps.assign(assign, inputs, needed);
                    case UserCode code -> UserCodeSteps.of(code, inputs);
                    case RowIds numbered -> RowIdSteps.of(numbered, inputs, needed);
                    case Unnest unnest -> UnnestSteps.of(unnest, inputs, needed);
                    case Repartition repartition -> PartitionSteps.repartition(repartition, inputs, needed);
                    case SortWithinParts sort -> PartitionSteps.sortWithin(sort, inputs, needed);
                    case Broadcast broadcast -> inputs.input(broadcast, needed);
                    case Recursion recursion -> recursion(recursion);
                    case PreviousLevel level -> new Flow(new Node.Previous(level.recursion()), level.columns(), ids);
                    case Repeat repeat -> repeat(repeat, needed);
                    case Over over -> OverSteps.of(over, inputs, needed);
                    case Join join -> {
                        Set<Column> read = Operands.reading(needed, join.expressions());
                        List<Flow> sides = shared.sides(join, side -> build(side, read));
                        yield JoinSteps.of(join, sides.getFirst(), sides.getLast(), needed, estimates);
                    }
                    case Sort sort -> sort(sort, Limit.ALL, needed);
                    case Limit limit -> limit(limit, needed);
                    case Union union -> union(union);
                };
    }

    private Flow union(Union union) {
        List<Flow> flows = union.inputs().stream().map(this::exactly).toList();
        boolean updates = flows.stream().anyMatch(Flow::updates);
        List<Node> nodes = flows.stream()
                .map(flow -> (updates ? flow.signed() : flow).node())
                .toList();
        return new Flow(
                unions.union(nodes), Operands.concat(union.columns(), updates ? List.of(Flow.SIGN) : List.of()), ids);
    }

    private Flow recursion(Recursion plan) {
        Node anchor = exactly(plan.anchor()).node();
        Node step = exactly(plan.step()).node();
        return new Flow(new Node.Loop(plan.id(), anchor, step, plan.maxLevels(), plan.maxRows()), plan.columns(), ids);
    }

    private Flow read(List<Piece> pieces, List<Column> columns) {
        return new Flow(new Node.Read(pieces), columns, ids);
    }

    private Flow scan(Scan scan, Set<Column> needed) {
        return rowsOf(scan).filter(scan.filters(), needed);
    }

    private Flow rowsOf(Scan scan) {
        if (scan.table() instanceof SharedQuery query) {
            return shared.query(query, scan, () -> exactly(Optimizer.optimize(query.plan(), context.settings())));
        }
        DeadLetters dead = scan.table().deadLetters().orElse(null);
        if (scan.table() instanceof StreamTable table && table.isStream()) {
            Node source = new Node.Listen(table.stream(scan.fields()));
            return dead == null ? new Flow(source, scan.columns(), ids) : letters.divert(scan, dead, source);
        }
        List<Piece> pieces = ((ReadableTable) scan.table()).pieces(scan.fields(), ScanRanges.of(scan));
        return dead == null ? shared.read(scan, pieces, ids) : letters.divert(scan, dead, new Node.Read(pieces));
    }

    private Flow project(Project project, Set<Column> needed) {
        List<Named<Expression>> outputs = project.outputs().stream()
                .filter(output -> needed.contains(output.column()))
                .toList();
        List<Expression> values = Named.values(outputs);
        return build(project.input(), Operands.reading(List.of(), values)).project(values, Named.columns(outputs));
    }

    private Flow repeat(Repeat repeat, Set<Column> needed) {
        Flow input = inputs.input(repeat, needed);
        List<Column> kept = input.having(needed);
        return input.select(kept)
                .then(
                        "repeat",
                        RepeatOperator.factory(repeat.times()),
                        Operands.concat(kept, List.of(repeat.number())));
    }

    private Flow aggregate(Aggregate aggregate, Set<Column> needed) {
        AggregateSteps steps = new AggregateSteps(aggregate);
        TimeWindows windows = aggregate.windows();
        Flow input = inputs.input(aggregate, Set.of());
        return windows == null
                ? steps.plain(input)
                : steps.windowed(WindowSteps.timed(input, windows, context), needed);
    }

    /** The rows in order, of which only the first {@code limit} matter. */
    private Flow sort(Sort sort, long limit, Set<Column> needed) {
        Flow input = inputs.input(sort, needed);
        List<Column> kept = input.having(needed);
        Operands operands = new Operands();
        Ordering ordering = operands.addOrder(sort.keys());
        OperatorFactory sorter = SortOperator.factory(ordering, limit, operands.add(kept));
        Flow rows = operands.project(input);
        if (limit > MAX_TOP_ROWS) {
            return rows.then(
                    new Exchange.Range(ordering.keys()[0], ordering.orders().getFirst()), "sort", sorter, kept);
        }
        int[] all = Rows.range(0, rows.columns().size());
        return rows.then("top", SortOperator.factory(ordering, limit, all), rows.columns())
                .then(Exchange.GATHER, "sort", sorter, kept);
    }

    private Flow limit(Limit limit, Set<Column> needed) {
        if (limit.count() == 0) {
            return read(List.of(), limit.columns());
        }
        Flow input = limit.input() instanceof Sort sort ? sort(sort, limit.end(), needed) : inputs.input(limit, needed);
        return input.then("partial-limit", LimitOperator.factory(0, limit.end()), input.columns())
                .then(Exchange.GATHER, "limit", LimitOperator.factory(limit.offset(), limit.end()), input.columns());
    }
}
