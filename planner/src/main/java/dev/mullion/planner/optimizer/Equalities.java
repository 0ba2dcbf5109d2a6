package dev.mullion.planner.optimizer;

import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts columns into classes of those that are equal to each other. */
final class Equalities {
    /** A larger class would add more conditions than they are worth. */
    private static final int MAX_COMPLETED_CLASS = 8;

    private final Map<Column, Column> parents = new LinkedHashMap<>();

    /** The two columns of a condition such as {@code a = b}, and otherwise none. */
    static List<Column> columnsOf(Expression condition) {
        return condition instanceof Call call
                        && call.name().equals("=")
                        && call.arguments().getFirst() instanceof Column first
                        && call.arguments().getLast() instanceof Column second
                        && !first.equals(second)
                ? List.of(first, second)
                : List.of();
    }

    /** The equalities that follow from these and are not among them, as {@code a = c} does from two with {@code b}. */
    static List<Expression> impliedBy(List<Expression> conditions) {
        Equalities equalities = new Equalities();
        Set<Set<Column>> given = new HashSet<>();
        Map<Column, Call> examples = new LinkedHashMap<>();
        for (Expression condition : conditions) {
            equalities.add(condition);
            given.add(Set.copyOf(columnsOf(condition)));
            columnsOf(condition).forEach(column -> examples.put(column, (Call) condition));
        }
        Map<Column, List<Column>> classes = new LinkedHashMap<>();
        for (Column column : examples.keySet()) {
            classes.computeIfAbsent(equalities.classOf(column), first -> new ArrayList<>())
                    .add(column);
        }
        List<Expression> implied = new ArrayList<>();
        examples.forEach((column, example) -> {
            List<Column> members = classes.getOrDefault(equalities.classOf(column), List.of());
            if (members.size() <= MAX_COMPLETED_CLASS) {
                members.subList(0, members.indexOf(column)).stream()
                        .filter(other -> !given.contains(Set.of(other, column)))
                        .forEach(other -> implied.add(Call.of("=", example.type(), example.kernel(), other, column)));
            }
        });
        return implied;
    }

    /** Learns that a condition holds. */
    void add(Expression condition) {
        List<Column> columns = columnsOf(condition);
        if (!columns.isEmpty()) {
            merge(columns.getFirst(), columns.getLast());
        }
    }

    /** The conditions without the equalities that are known already or follow from those before them. */
    List<Expression> news(List<Expression> conditions) {
        Equalities added = new Equalities();
        List<Expression> news = new ArrayList<>();
        for (Expression condition : conditions) {
            List<Column> columns = columnsOf(condition);
            if (columns.isEmpty() || added.merge(classOf(columns.getFirst()), classOf(columns.getLast()))) {
                news.add(condition);
            }
        }
        return news;
    }

    /** Returns whether the columns were in different classes. */
    private boolean merge(Column first, Column second) {
        Column kept = classOf(first);
        Column merged = classOf(second);
        if (!kept.equals(merged)) {
            parents.put(merged, kept);
        }
        return !kept.equals(merged);
    }

    private Column classOf(Column column) {
        Column parent = parents.get(column);
        if (parent == null) {
            return column;
        }
        Column root = classOf(parent);
        parents.put(column, root);
        return root;
    }
}
