package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.AMBIGUOUS_REFERENCE;

import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns that names can refer to. */
final class Scope {
    /**
     * A column under the name of its table.
     *
     * @param hidden whether only a qualified name reaches it, as for the key that a USING join has merged away
     */
    record Entry(Column column, List<String> qualifier, boolean hidden) {
        /** A column of no table. */
        static Entry of(Column column) {
            return new Entry(column, List.of(), false);
        }

        Entry asNullable() {
            return new Entry(column.asNullable(), qualifier, hidden);
        }

        Entry hide() {
            return new Entry(column, qualifier, true);
        }

        String qualifiedName() {
            return Quoting.name(Lists.append(qualifier, column.name()));
        }
    }

    /** The names of a catalog, a database and a table. */
    private static final int LONGEST_QUALIFIER = 3;

    private final ScopeEntries entries;
    private final Environment environment;

    Scope(List<Entry> entries, Environment environment) {
        this.entries = ScopeEntries.of(entries);
        this.environment = environment;
    }

    static Scope of(List<Column> columns, List<String> qualifier, Environment environment) {
        List<Entry> entries = new ArrayList<>();
        for (Column column : columns) {
            entries.add(new Entry(column, qualifier, false));
        }
        return new Scope(entries, environment);
    }

    ScopeEntries entries() {
        return entries;
    }

    Scope asNullable() {
        return new Scope(entries.stream().map(Entry::asNullable).toList(), environment);
    }

    /** A scope of the columns, in which those that come from here unchanged keep the names of their tables. */
    Scope passedOn(List<Column> columns) {
        List<Entry> passed = new ArrayList<>();
        for (Column column : columns) {
            List<String> qualifier = positionsOf(column.name()).stream()
                    .map(entries::get)
                    .filter(entry -> entry.column().equals(column))
                    .map(Entry::qualifier)
                    .findFirst()
                    .orElse(List.of());
            passed.add(new Entry(column, qualifier, false));
        }
        return new Scope(passed, environment);
    }

    /** These names on a plan that has a new column for each of {@link #distinctColumns}, whose lengths are in {@code chars}. */
    Resolved readFrom(Plan plan, CharColumns chars, Environment reader) {
        Iterator<Column> unused = plan.columns().iterator();
        Map<Column, Column> replacements = new HashMap<>();
        List<Entry> renewed = new ArrayList<>();
        for (Entry entry : entries) {
            Column column = replacements.computeIfAbsent(entry.column(), first -> unused.next());
            reader.chars().inherit(chars, entry.column(), column);
            renewed.add(new Entry(column.withName(entry.column().name()), entry.qualifier(), entry.hidden()));
        }
        return new Resolved(plan, new Scope(renewed, reader));
    }

    /** Each column once, also those that are hidden. */
    List<Column> distinctColumns() {
        return entries.stream().map(Entry::column).distinct().toList();
    }

    boolean isNamed(int position, String name) {
        return environment.same(entries.get(position).column().name(), name);
    }

    private List<Integer> positionsOf(String name) {
        return entries.positionsOf(name, environment.context().settings().caseSensitive());
    }

    /** What {@code *} stands for. */
    List<Column> columns() {
        List<Column> columns = new ArrayList<>(entries.size());
        for (Entry entry : entries) {
            if (!entry.hidden()) {
                columns.add(entry.column());
            }
        }
        return columns;
    }

    /** What {@code table.*} stands for. */
    List<Column> columnsOf(List<String> table) {
        return entries.stream()
                .filter(entry -> belongsTo(entry, table))
                .map(Entry::column)
                .toList();
    }

    /** The column that the name starts with. A table's column comes before a struct's field. */
    @Nullable
    Reference find(Expr.Name name) {
        List<String> parts = name.parts();
        if (name.origin() != null) {
            Column column = environment.checkedInputs().find(name.origin(), parts.getFirst(), this);
            return column == null ? null : new Reference(column, 1, parts.getFirst());
        }
        for (int qualifiers = Math.min(parts.size() - 1, LONGEST_QUALIFIER); qualifiers >= 0; qualifiers--) {
            Entry entry = find(parts.subList(0, qualifiers), parts.get(qualifiers));
            if (entry != null) {
                return new Reference(entry.column(), qualifiers + 1, parts.get(qualifiers));
            }
        }
        return null;
    }

    @Nullable
    Entry find(List<String> table, String name) {
        Entry found = null;
        for (int position : positionsOf(name)) {
            Entry entry = entries.get(position);
            if (table.isEmpty() ? entry.hidden() : !belongsTo(entry, table)) {
                continue;
            }
            if (found != null && !found.column().equals(entry.column())) {
                throw AMBIGUOUS_REFERENCE.error(
                        "The name %s fits both %s and %s.",
                        Quoting.name(Lists.append(table, name)), found.qualifiedName(), entry.qualifiedName());
            }
            found = entry;
        }
        return found;
    }

    /** The names that a user could write, with their tables or without. */
    List<String> names(boolean qualified) {
        return entries.stream()
                .filter(entry -> qualified || !entry.hidden())
                .map(entry -> qualified
                        ? entry.qualifiedName()
                        : Quoting.name(entry.column().name()))
                .toList();
    }

    private boolean belongsTo(Entry entry, List<String> table) {
        int skipped = entry.qualifier().size() - table.size();
        boolean belongs = skipped >= 0;
        for (int i = 0; belongs && i < table.size(); i++) {
            belongs = environment.same(entry.qualifier().get(skipped + i), table.get(i));
        }
        return belongs;
    }

    /** The column as it is here, where it may have another name or be nullable. */
    @Nullable
    Column own(Column column) {
        List<Integer> positions = entries.positionsOf(column);
        return positions.isEmpty() ? null : entries.get(positions.getFirst()).column();
    }
}
