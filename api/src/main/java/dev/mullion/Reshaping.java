package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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
        return frame.then(Syntax.select(frame.input(), items));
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
        Map<String, Column> named = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if (named.put(fold(frame, name), value.as(name)) != null) {
                throw new Condition("COLUMN_ALREADY_EXISTS", "42711").error("The column %s is given twice.", name);
            }
        });
        List<Column> columns = new ArrayList<>(eachColumn(
                frame, (column, field) -> named.getOrDefault(fold(frame, field.name()), column)));
        frame.schema().names().forEach(name -> named.remove(fold(frame, name)));
        columns.addAll(named.values());
        return select(frame, columns);
    }

    static DataFrame renamed(DataFrame frame, Map<String, String> changes) {
        List<String> names = new ArrayList<>(frame.schema().names());
        changes.forEach((old, name) ->
                names.replaceAll(each -> fold(frame, each).equals(fold(frame, old)) ? name : each));
        return named(frame, names);
    }

    static DataFrame named(DataFrame frame, List<String> names) {
        List<String> old = frame.schema().names();
        if (names.size() != old.size()) {
            throw new Condition("ASSIGNMENT_ARITY_MISMATCH", "42802")
                    .error("There are %d names for the %d columns %s.", names.size(), old.size(), old);
        }
        Iterator<String> next = names.iterator();
        return select(frame, eachColumn(frame, (column, field) -> column.as(next.next())));
    }

    static DataFrame dropNamed(DataFrame frame, List<String> names) {
        Set<String> dropped = names.stream().map(name -> fold(frame, name)).collect(Collectors.toSet());
        return keep(frame, column -> !dropped.contains(fold(frame, nameOf(column))));
    }

    /** Each drops just the column that it means. One that means none is passed over. */
    static DataFrame drop(DataFrame frame, List<Column> columns) {
        Set<Expr.Name> dropped = new HashSet<>();
        List<Expr.Name> all = frame.query.references();
        for (Expr expr : Column.expand(columns)) {
            if (expr instanceof Expr.Name name) {
                frame.query.positionOf(name).ifPresent(position -> dropped.add(all.get(position)));
            }
        }
        return keep(frame, column -> !dropped.contains(column));
    }

    static DataFrame deduplicate(DataFrame frame, List<String> names, boolean withinWatermark) {
        List<Expr.Name> keys = new ArrayList<>(names.isEmpty() ? frame.query.references() : List.of());
        for (String name : names) {
            if (!keys.addAll(named(frame, name))) {
                throw UNRESOLVED.error(
                        "There is no column named %s among %s.",
                        name, frame.schema().names());
            }
        }
        return keys.isEmpty()
                ? frame.limit(1)
                : frame.then(new Relation.Deduplicate(frame.input(), keys, withinWatermark, null))
                        .standingFor(frame);
    }

    private static List<Expr.Name> named(DataFrame frame, String name) {
        return frame.query.references().stream()
                .filter(column -> fold(frame, nameOf(column)).equals(fold(frame, name)))
                .toList();
    }

    private static DataFrame keep(DataFrame frame, Predicate<Expr.Name> wanted) {
        return frame.then(Syntax.select(
                frame.input(), frame.query.references().stream().filter(wanted).toList()));
    }

    private static String nameOf(Expr.Name column) {
        return column.parts().getFirst();
    }

    static String fold(DataFrame frame, String name) {
        return isCaseSensitive(frame) ? name : name.toLowerCase(Locale.ROOT);
    }

    private static boolean isCaseSensitive(DataFrame frame) {
        return frame.session.state.settings().current().caseSensitive();
    }
}
