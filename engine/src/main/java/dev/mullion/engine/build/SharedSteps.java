package dev.mullion.engine.build;

import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.source.KeyedScan;
import dev.mullion.engine.source.Piece;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.optimizer.KeyFilters;
import dev.mullion.planner.optimizer.KeyFilters.KeyFilter;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.plan.SharedQuery;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Builds the rows that several steps read, as {@link KeyFilters} has chosen them: a side of a join whose keys also go to
 * scans on its other side, and an aggregation that is repeated.
 */
final class SharedSteps {
    private final KeyFilters filters;
    private final IdentityHashMap<Plan, Flow> sources = new IdentityHashMap<>();
    private final Map<Integer, Node> aggregations = new HashMap<>();

    private final Map<SharedQuery, Flow> queries = new HashMap<>();

    SharedSteps(KeyFilters filters) {
        this.filters = filters;
    }

    /** The two sides of a join, of which one that gives its keys to the other is built first. */
    List<Flow> sides(Join join, Function<Plan, Flow> build) {
        if (filters.isSource(join.right())) {
            Flow right = shared(join.right(), build);
            return List.of(build.apply(join.left()), right);
        }
        Flow left = filters.isSource(join.left()) ? shared(join.left(), build) : build.apply(join.left());
        return List.of(left, build.apply(join.right()));
    }

    /** The rows that {@code build} gives, or those of an equal aggregation that is built already. */
    Flow aggregate(Aggregate aggregate, Supplier<Flow> build, Flow.Ids ids) {
        Integer number = filters.repeated().numberOf(aggregate).orElse(null);
        if (number == null) {
            return build.get();
        }
        Node rows = aggregations.get(number);
        if (rows == null) {
            rows = new Node.Shared(build.get().select(aggregate.columns()).node());
            aggregations.put(number, rows);
        }
        return new Flow(rows, aggregate.columns(), ids);
    }

    /** A scan of the query, whose rows {@code build} gives the first time. */
    Flow query(SharedQuery query, Scan scan, Supplier<Flow> build) {
        Flow rows = queries.get(query);
        if (rows == null) {
            Flow built = build.get();
            rows = new Flow(new Node.Shared(built.node()), built.columns(), built.ids());
            queries.put(query, rows);
        }
        return rows.project(scan.fields().stream().map(rows.columns()::get).toList(), scan.columns());
    }

    /** The rows of a scan's pieces, perhaps without some that no join wants. */
    Flow read(Scan scan, List<Piece> pieces, Flow.Ids ids) {
        List<KeyFilter> wanted = filters.of(scan);
        if (wanted.isEmpty()) {
            return new Flow(new Node.Read(pieces), scan.columns(), ids);
        }
        KeyedScan keyed = new KeyedScan(
                pieces,
                wanted.stream()
                        .mapToInt(filter -> scan.columns().indexOf(filter.column()))
                        .toArray());
        List<Node> keys = wanted.stream().map(filter -> keysOf(filter, wanted)).toList();
        List<Node.Input> inputs = List.of(
                new Node.Input(new Node.Read(keyed.numbers()), Exchange.FORWARD),
                new Node.Input(new Node.Concat(keys), Exchange.BROADCAST));
        return new Flow(new Node.Apply(ids.next("keyed-scan"), keyed, inputs), scan.columns(), ids);
    }

    private Flow shared(Plan side, Function<Plan, Flow> build) {
        Flow rows = build.apply(side);
        Flow shared = new Flow(new Node.Shared(rows.node()), rows.columns(), rows.ids());
        sources.put(side, shared);
        return shared;
    }

    /** A column for each of the filters, of which all but one are null. */
    @SuppressWarnings("ReferenceEquality") // Comparing filters by value would compare whole plans.
    private Node keysOf(KeyFilter own, List<KeyFilter> all) {
        List<Expression> values = all.stream()
                .map(filter -> filter == own
                        ? own.key()
                        : new Literal(null, filter.key().type()))
                .toList();
        return Objects.requireNonNull(sources.get(own.source()))
                .project(
                        values,
                        values.stream().map(value -> Column.fresh("key", value)).toList())
                .node();
    }
}
