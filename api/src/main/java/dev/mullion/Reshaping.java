package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The steps that choose, add and rename columns. Each is a select list of references to the input's columns. */
final class Reshaping {
    private static final Condition UNRESOLVED = new Condition("UNRESOLVED_COLUMN_AMONG_FIELD_NAMES", "42703");

    private Reshaping() {}

    static Column column(DataFrame frame, String name) {
        Expr parsed = Syntax.name(name);
        if (parsed instanceof Expr.Name column) {
            return new Column(frame.query.reference(column));
        }
        return parsed.equals(Syntax.STAR) ? Column.standingFor(frame.query.references()) : new Column(parsed);
    }

    static Column matching(DataFrame frame, String regex) {
        if (regex.length() < 3 || !regex.startsWith("`") || !regex.endsWith("`")) {
            return column(frame, regex);
        }
        int flags = isCaseSensitive(frame) ? 0 : Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
        Predicate<String> fits =
                Pattern.compile(regex.substring(1, regex.length() - 1), flags).asMatchPredicate();
        return Column.standingFor(frame.query.references().stream()
                .filter(column -> fits.test(nameOf(column)))
                .toList());
    }

    /** What {@code make} gives for each column. */
    static List<Column> eachColumn(DataFrame frame, BiFunction<Column, Field, Column> make) {
        Iterator<Field> fields = frame.schema().fields().iterator();
        return frame.query.references().stream()
                .map(name -> make.apply(new Column(name), fields.next()))
                .toList();
    }

    static DataFrame select(DataFrame frame, List<Column> columns) {
        List<Expr> items = new ArrayList<>();
        for (Expr item : Column.expand(columns)) {
            items.addAll(item.equals(Syntax.STAR) ? frame.query.references() : List.of(namedThroughCasts(item)));
        }
        return frame.then(Relation.Select.of(frame.input(), items));
    }

    /** In a DataFrame a column keeps its name through any number of casts, and in SQL through one. */
    private static Expr namedThroughCasts(Expr item) {
        Expr inner = item;
        while (inner instanceof Expr.Cast cast) {
            inner = cast.value();
        }
        return item instanceof Expr.Cast cast && cast.value() != inner && inner instanceof Expr.Name name
                ? new Expr.Alias(item, name.parts().getLast(), null)
                : item;
    }

    static DataFrame with(DataFrame frame, Map<String, Column> values) {
        Map<String, Expr.Alias> added = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if (added.put(fold(frame, name), new Expr.Alias(value.expr.unaliased(), name, null)) != null) {
                throw Condition.COLUMN_ALREADY_EXISTS.error("The column %s is given twice.", name);
            }
        });
        SortedMap<Integer, Expr.Alias> replaced = new TreeMap<>();
        positions(frame, values.keySet()).forEach((name, positions) -> {
            Expr.Alias value = added.remove(name);
            positions.forEach(position -> replaced.put(position, value));
        });
        return frame.then(new Relation.Edited(frame.query, replaced, Set.of(), List.copyOf(added.values())));
    }

    /** A later change also meets the names that earlier ones have given. */
    static DataFrame renamed(DataFrame frame, Map<String, String> changes) {
        Map<String, List<Integer>> byName = positions(frame, changes.keySet());
        SortedMap<Integer, Expr.Alias> replaced = new TreeMap<>();
        changes.forEach((old, name) -> {
            List<Integer> positions = Objects.requireNonNullElse(byName.remove(fold(frame, old)), List.of());
            positions.forEach(
                    position -> replaced.put(position, new Expr.Alias(frame.query.reference(position), name, null)));
            byName.computeIfAbsent(fold(frame, name), first -> new ArrayList<>())
                    .addAll(positions);
        });
        return frame.then(new Relation.Edited(frame.query, replaced, Set.of(), List.of()));
    }

    static DataFrame named(DataFrame frame, List<String> names) {
        List<String> old = frame.schema().names();
        if (names.size() != old.size()) {
            throw Condition.ASSIGNMENT_ARITY_MISMATCH.error(
                    "There are %d names for the %d columns %s.", names.size(), old.size(), old);
        }
        Iterator<String> next = names.iterator();
        return select(frame, eachColumn(frame, (column, field) -> column.as(next.next())));
    }

    static DataFrame dropNamed(DataFrame frame, List<String> names) {
        return without(
                frame,
                positions(frame, names).values().stream().flatMap(List::stream).collect(Collectors.toSet()));
    }

    /** Each drops just the column that it means. One that means none is passed over. */
    static DataFrame drop(DataFrame frame, List<Column> columns) {
        Set<Integer> dropped = new HashSet<>();
        for (Expr expr : Column.expand(columns)) {
            if (expr instanceof Expr.Name name) {
                frame.query.positionOf(name).ifPresent(dropped::add);
            }
        }
        return without(frame, dropped);
    }

    static DataFrame deduplicate(DataFrame frame, List<String> names, boolean withinWatermark) {
        List<Expr.Name> keys = new ArrayList<>(names.isEmpty() ? frame.query.references() : List.of());
        Map<String, List<Integer>> byName = positions(frame, names);
        for (String name : names) {
            List<Integer> positions = byName.get(fold(frame, name));
            if (positions == null) {
                throw notAmong(name, frame.schema());
            }
            positions.forEach(position -> keys.add(frame.query.reference(position)));
        }
        return keys.isEmpty()
                ? frame.limit(1)
                : frame.then(new Relation.Deduplicate(frame.input(), keys, withinWatermark, null))
                        .standingFor(frame);
    }

    static MullionException notAmong(String name, StructType schema) {
        return UNRESOLVED.error("There is no column named %s among %s.", name, schema.names());
    }

    /** Where the columns of these names stand, by the folded names of those that exist. */
    private static Map<String, List<Integer>> positions(DataFrame frame, Collection<String> names) {
        boolean isExact = isCaseSensitive(frame);
        Map<String, List<Integer>> positions = new HashMap<>();
        for (String name : names) {
            List<Integer> found = frame.query.positionsOf(name, isExact);
            if (!found.isEmpty()) {
                positions.put(fold(isExact, name), new ArrayList<>(found));
            }
        }
        return positions;
    }

    private static DataFrame without(DataFrame frame, Set<Integer> positions) {
        return frame.then(new Relation.Edited(frame.query, new TreeMap<>(), positions, List.of()));
    }

    private static String nameOf(Expr.Name column) {
        return column.parts().getFirst();
    }

    static String fold(DataFrame frame, String name) {
        return fold(isCaseSensitive(frame), name);
    }

    static String fold(boolean isCaseSensitive, String name) {
        return isCaseSensitive ? name : name.toLowerCase(Locale.ROOT);
    }

    private static boolean isCaseSensitive(DataFrame frame) {
        return frame.session.state.settings().current().caseSensitive();
    }
}
