package dev.mullion.planner.analyzer;

import dev.mullion.function.expression.Column;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of its inputs a checked query passes on, so that a reference to an earlier query can be followed.
 *
 * @param line by their levels, the queries below as far as each step has had just one input
 */
record Lineage(List<Link> links, int levels, IntTree<CheckedQuery> line) {
    private static final int DROPPED = -1;

    /**
     * Where the columns of an input are in the query.
     *
     * @param sources positions in the input, in rising order. The entries at all others stay as and where they are.
     * @param targets for each of those, its position in the query, or {@link #DROPPED}
     */
    record Link(CheckedQuery input, int[] sources, int[] targets) {
        int follow(int position) {
            int index = Arrays.binarySearch(sources, position);
            return index < 0 ? position : targets[index];
        }
    }

    /** Where a column has got to, and after how many steps. */
    record Trace(int column, int steps, boolean isAmbiguous) {
        static Trace nearer(@Nullable Trace first, Trace second, boolean agree) {
            if (first == null || second.steps < first.steps) {
                return second;
            }
            boolean ties = first.steps == second.steps && (!agree || second.isAmbiguous);
            return ties ? new Trace(first.column, first.steps, true) : first;
        }
    }

    Lineage(List<Link> links) {
        this(
                links,
                1 + links.stream().mapToInt(link -> link.input.levels()).max().orElse(0),
                links.size() == 1 ? lineThrough(links.getFirst().input) : new IntTree<>());
    }

    private static IntTree<CheckedQuery> lineThrough(CheckedQuery input) {
        return input.lineage.line.with(input.levels(), input);
    }

    Lineage and(Link link) {
        return new Lineage(Lists.append(links, link));
    }

    Lineage withoutLinks() {
        return new Lineage(List.of(), levels, new IntTree<>());
    }

    /** A column may be passed on twice, and then the copy that keeps its name is the one. */
    static Link byColumn(CheckedQuery input, ScopeEntries read, ScopeEntries result) {
        int[] differences = result.differencesFrom(read).toArray();
        int[] sources = Arrays.stream(differences)
                .filter(position -> position < read.size())
                .toArray();
        IntPredicate stays = position -> position < Math.min(read.size(), result.size())
                && isUnchanged(read.get(position).column(), result.get(position).column());
        Map<Column, List<Integer>> copies = new HashMap<>();
        for (int position : differences) {
            if (position < result.size() && !stays.test(position)) {
                copies.computeIfAbsent(result.get(position).column(), column -> new ArrayList<>())
                        .add(position);
            }
        }
        int[] targets = Arrays.stream(sources)
                .map(source ->
                        stays.test(source) ? source : bestCopy(read.get(source).column(), copies, result))
                .toArray();
        return new Link(input, sources, targets);
    }

    private static int bestCopy(Column column, Map<Column, List<Integer>> copies, ScopeEntries result) {
        int best = DROPPED;
        for (int copy : copies.getOrDefault(column, List.of())) {
            if (best == DROPPED || isUnchanged(column, result.get(copy).column())) {
                best = copy;
            }
        }
        return best;
    }

    private static boolean isUnchanged(Column read, Column result) {
        return read.equals(result) && read.name().equals(result.name());
    }

    static Link byPosition(CheckedQuery original, List<Scope.Entry> result) {
        Iterator<Integer> shown = IntStream.range(0, result.size())
                .filter(i -> !result.get(i).hidden())
                .iterator();
        int[] positions = original.entries().stream()
                .mapToInt(entry -> entry.hidden() || !shown.hasNext() ? DROPPED : shown.next())
                .toArray();
        return new Link(original, IntStream.range(0, positions.length).toArray(), positions);
    }

    /** Unlike a subquery, a step keeps the table's name on the columns that it passes on unchanged. */
    ScopeEntries withInheritedQualifiers(ScopeEntries entries) {
        ScopeEntries result = entries;
        for (Link link : links) {
            for (int i = 0; i < link.sources.length; i++) {
                Scope.Entry from = link.input.entries().get(link.sources[i]);
                Scope.Entry to = link.targets[i] == DROPPED ? null : result.get(link.targets[i]);
                if (to != null
                        && !from.qualifier().isEmpty()
                        && to.qualifier().isEmpty()
                        && to.column().name().equalsIgnoreCase(from.column().name())) {
                    result = result.with(link.targets[i], new Scope.Entry(to.column(), from.qualifier(), to.hidden()));
                }
            }
        }
        return result;
    }

    /** Follows a column of {@code origin} up to {@code query}, without recursion since there may be thousands of steps. */
    static @Nullable Trace trace(CheckedQuery origin, int column, CheckedQuery query) {
        if (query.lineage.line.get(origin.levels()) == origin && query.entries().shares(column, origin.entries())) {
            return new Trace(column, query.levels() - origin.levels(), false);
        }
        List<Link> chain = new ArrayList<>();
        CheckedQuery foot = query;
        while (foot.levels() > origin.levels() && foot.lineage.links.size() == 1) {
            chain.add(foot.lineage.links.getFirst());
            foot = chain.getLast().input;
        }
        Trace below = foot == origin ? new Trace(column, 0, false) : traceBranches(origin, column, foot);
        int position = below == null ? DROPPED : below.column;
        for (int i = chain.size() - 1; i >= 0 && position != DROPPED; i--) {
            position = chain.get(i).follow(position);
        }
        return below == null || position == DROPPED
                ? null
                : new Trace(position, below.steps + chain.size(), below.isAmbiguous);
    }

    private static @Nullable Trace traceBranches(CheckedQuery origin, int column, CheckedQuery query) {
        Map<CheckedQuery, Trace> traces = new HashMap<>();
        traces.put(origin, new Trace(column, 0, false));
        for (CheckedQuery step : stepsAbove(origin, query)) {
            for (Link link : step.lineage.links) {
                Trace below = traces.get(link.input);
                if (below != null && link.follow(below.column) != DROPPED) {
                    Trace known = traces.get(step);
                    Trace next = new Trace(link.follow(below.column), below.steps + 1, below.isAmbiguous);
                    traces.put(step, Trace.nearer(known, next, known != null && known.column == next.column));
                }
            }
        }
        return traces.get(query);
    }

    /** The steps of {@code query} that could read {@code origin}, each after its inputs. */
    private static List<CheckedQuery> stepsAbove(CheckedQuery origin, CheckedQuery query) {
        Set<CheckedQuery> found = new LinkedHashSet<>();
        Deque<CheckedQuery> open = new ArrayDeque<>(List.of(query));
        while (!open.isEmpty()) {
            CheckedQuery step = open.pop();
            if (step.levels() > origin.levels() && found.add(step)) {
                step.lineage.links.forEach(link -> open.push(link.input));
            }
        }
        return found.stream()
                .sorted(Comparator.comparingInt(CheckedQuery::levels))
                .toList();
    }
}
