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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which columns of its inputs a checked query passes on, so that a reference to an earlier query can be followed. */
record Lineage(List<Link> links, int levels) {
    private static final int DROPPED = -1;

    /** For each column of an input, its position in the query, or {@link #DROPPED}. */
    record Link(CheckedQuery input, int[] positions) {}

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
                1 + links.stream().mapToInt(link -> link.input.levels()).max().orElse(0));
    }

    Lineage and(Link link) {
        return new Lineage(Lists.append(links, link));
    }

    Lineage withoutLinks() {
        return new Lineage(List.of(), levels);
    }

    /** A column may be passed on twice, and then the copy that keeps its name is the one. */
    static Link byColumn(CheckedQuery input, List<Scope.Entry> read, List<Scope.Entry> result) {
        int[] positions = new int[read.size()];
        Arrays.fill(positions, DROPPED);
        Map<Column, List<Integer>> copies = new HashMap<>();
        for (int i = 0; i < result.size(); i++) {
            if (i < positions.length
                    && isUnchanged(read.get(i).column(), result.get(i).column())) {
                positions[i] = i;
            } else {
                copies.computeIfAbsent(result.get(i).column(), column -> new ArrayList<>())
                        .add(i);
            }
        }
        for (int i = 0; i < positions.length; i++) {
            Column column = read.get(i).column();
            for (int copy : positions[i] == DROPPED ? copies.getOrDefault(column, List.of()) : List.<Integer>of()) {
                if (positions[i] == DROPPED
                        || isUnchanged(column, result.get(copy).column())) {
                    positions[i] = copy;
                }
            }
        }
        return new Link(input, positions);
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
        return new Link(original, positions);
    }

    /** Unlike a subquery, a step keeps the table's name on the columns that it passes on unchanged. */
    List<Scope.Entry> withInheritedQualifiers(List<Scope.Entry> entries) {
        List<Scope.Entry> result = new ArrayList<>(entries);
        for (Link link : links) {
            for (int i = 0; i < link.positions.length; i++) {
                Scope.Entry from = link.input.entries().get(i);
                Scope.Entry to = link.positions[i] == DROPPED ? null : result.get(link.positions[i]);
                if (to != null
                        && !from.qualifier().isEmpty()
                        && to.qualifier().isEmpty()
                        && to.column().name().equalsIgnoreCase(from.column().name())) {
                    result.set(link.positions[i], new Scope.Entry(to.column(), from.qualifier(), to.hidden()));
                }
            }
        }
        return result;
    }

    /** Follows a column of {@code origin} up to {@code query}, without recursion since there may be thousands of steps. */
    static @Nullable Trace trace(CheckedQuery origin, int column, CheckedQuery query) {
        List<Link> chain = new ArrayList<>();
        CheckedQuery foot = query;
        while (foot.levels() > origin.levels() && foot.lineage.links.size() == 1) {
            chain.add(foot.lineage.links.getFirst());
            foot = chain.getLast().input;
        }
        Trace below = foot == origin ? new Trace(column, 0, false) : traceBranches(origin, column, foot);
        int position = below == null ? DROPPED : below.column;
        for (int i = chain.size() - 1; i >= 0 && position != DROPPED; i--) {
            position = chain.get(i).positions[position];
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
                if (below != null && link.positions[below.column] != DROPPED) {
                    Trace known = traces.get(step);
                    Trace next = new Trace(link.positions[below.column], below.steps + 1, below.isAmbiguous);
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
