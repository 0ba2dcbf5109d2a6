package dev.mullion.planner.syntax;

import dev.mullion.columns.error.Position;
import dev.mullion.function.definition.FunctionDefinition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query, or a part of one that gives rows, whose names are not yet resolved. */
public sealed interface Relation {
    /** Where the relation stands in the statement, or null if it did not come from text. */
    @Nullable
    Position position();

    /** A table, a view, a named query of a WITH clause, or {@code format.`path`}. */
    record Table(List<String> name, @Nullable Position position) implements Relation {}

    /** {@code table FOR SYSTEM_TIME AS OF time}. */
    record AsOf(Relation table, Expr time, @Nullable Position position) implements Relation {}

    /** {@code FROM 'path'}. */
    record Files(String path, @Nullable Position position) implements Relation {}

    record TableFunction(
            String name,
            List<Argument> arguments,
            @Nullable FunctionDefinition own,
            @Nullable Position position) implements Relation {
        public TableFunction(String name, List<Argument> arguments, @Nullable Position position) {
            this(name, arguments, null, position);
        }
    }

    /** An argument of a table function. */
    sealed interface Argument {
        /** The name before {@code =>}, if there is one. */
        @Nullable
        String parameter();

        @Nullable
        Position position();

        record Value(
                @Nullable String parameter,
                Expr value,
                @Nullable Position position) implements Argument {}

        /** A table, or unless {@code isTable} a query in brackets, which may also be a value. */
        record Rows(
                @Nullable String parameter,
                Relation rows,
                boolean isTable,
                Partitions partitions,
                @Nullable Position position)
                implements Argument {}

        /** Which rows of a table the function sees together, and in what order. */
        record Partitions(List<Expr> keys, boolean isSingle, List<Ordering> order) {
            public static final Partitions ANY = new Partitions(List.of(), false, List.of());
        }
    }

    /** A row of one column is a plain expression. Without {@code columns} they are named col1, col2 and so on. */
    record Values(
            List<Expr> rows, List<String> columns, @Nullable Position position) implements Relation {}

    /** Gives {@code input} a name, and its columns new names unless {@code columns} is empty. */
    record Aliased(
            Relation input,
            String name,
            List<String> columns,
            @Nullable Position position) implements Relation {}

    record Join(
            Relation left,
            Relation right,
            JoinKind kind,
            Criterion criterion,
            @Nullable Position position) implements Relation {}

    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI
    }

    /** Which pairs of rows a join matches. */
    sealed interface Criterion {
        record Always() implements Criterion {}

        record On(Expr condition) implements Criterion {}

        record Using(List<Expr.Name> columns) implements Criterion {}

        record Natural() implements Criterion {}
    }

    record Filter(Relation input, Expr condition, @Nullable Position position) implements Relation {}

    /** The one row without columns that a SELECT without FROM reads. */
    record OneRow(@Nullable Position position) implements Relation {}

    /** A select list with its GROUP BY and HAVING. */
    record Select(
            Relation input,
            boolean distinct,
            List<Expr> items,
            Groups groupBy,
            @Nullable Expr having,
            @Nullable Position position)
            implements Relation {
        public static Select of(Relation input, List<? extends Expr> items) {
            return new Select(input, false, List.copyOf(items), Groups.NONE, null, null);
        }
    }

    /**
     * A GROUP BY clause.
     *
     * @param keys all keys as they are written, also those inside ROLLUP, CUBE and GROUPING SETS
     * @param sets for each grouping set the indexes of its keys, or none for a plain list of keys
     */
    record Groups(List<Expr> keys, List<BitSet> sets) {
        public static final Groups NONE = new Groups(List.of(), List.of());

        public boolean isEmpty() {
            return keys.isEmpty() && sets.isEmpty();
        }
    }

    /** A step that only moves rows. Directly above a {@link Select}, its keys also see that one's input and groups. */
    sealed interface Arranged extends Relation {
        Relation input();
    }

    record Sort(
            Relation input, List<Ordering> keys, @Nullable Position position) implements Arranged {}

    record SortWithinPartitions(
            Relation input, List<Ordering> keys, @Nullable Position position) implements Arranged {}

    /**
     * Moves rows into {@code parts} partitions, or into as many as suit their number. Without keys they are dealt out
     * evenly. The keys' directions matter only for ranges.
     */
    record Repartition(
            Relation input,
            Spread spread,
            @Nullable Integer parts,
            List<Ordering> keys,
            @Nullable Position position) implements Arranged {}

    enum Spread {
        HASH,
        RANGE,
        /** The one key is the number of the partition. */
        NUMBER,
        /** Only joins neighbouring partitions, and takes no keys. */
        COALESCE
    }

    /** BROADCAST marks the tables that its arguments name, and without arguments its whole input. */
    record Hint(
            Relation input,
            String name,
            List<Expr> arguments,
            @Nullable Position position) implements Arranged {}

    record Limit(
            Relation input,
            @Nullable Expr count,
            @Nullable Expr offset,
            @Nullable Position position) implements Relation {}

    /** Combines two or more inputs from left to right. */
    record SetOperation(
            SetKind kind,
            boolean distinct,
            List<Relation> inputs,
            @Nullable Position position) implements Relation {}

    enum SetKind {
        UNION,
        INTERSECT,
        EXCEPT
    }

    /** Each of {@code queries} is a table to those after it and to {@code body}. */
    record With(
            List<Aliased> queries, Relation body, @Nullable Position position) implements Relation {}

    /** A DataFrame. */
    record Checked(Analyzed query, @Nullable Position position) implements Relation {}

    /** A DataFrame with the columns at some positions replaced or dropped, and with others added after them. */
    record Edited(Analyzed input, SortedMap<Integer, Expr.Alias> replaced, Set<Integer> dropped, List<Expr.Alias> added)
            implements Relation {
        @Override
        public @Nullable Position position() {
            return null;
        }

        /** Just the replaced and the added columns. */
        public Select changes() {
            return Select.of(
                    input.asInput(),
                    Stream.concat(replaced.values().stream(), added.stream()).toList());
        }

        /** The same rows, by a list of all their columns. */
        public Select asSelect() {
            return Select.of(
                    input.asInput(),
                    this.<Expr>applyTo(input.references(), changes().items()));
        }

        /** Something for each column of the result, from one for each of the input and for each of {@link #changes}. */
        public <T> List<T> applyTo(List<? extends T> columns, List<? extends T> changes) {
            List<T> result = new ArrayList<>(columns);
            Iterator<? extends T> next = changes.iterator();
            replaced.keySet().forEach(position -> result.set(position, next.next()));
            dropped.stream().sorted(Comparator.reverseOrder()).forEach(position -> result.remove((int) position));
            next.forEachRemaining(result::add);
            return result;
        }
    }

    /** The first row of each distinct value of the keys, of which there is at least one. */
    record Deduplicate(
            Relation input,
            List<Expr.Name> keys,
            boolean withinWatermark,
            @Nullable Position position) implements Relation {}

    /** {@code withWatermark}, whose delay is a text such as {@code 10 minutes}. */
    record Watermarked(
            Relation input,
            Expr time,
            String delay,
            @Nullable Position position) implements Relation {}

    /** The query of a WITH RECURSIVE definition, which may read itself under that name and those column names. */
    record Recursive(
            Relation query,
            String name,
            List<String> columns,
            @Nullable Integer maxLevels,
            @Nullable Position position) implements Relation {}

    /** As the right side of a join, a relation that may read the columns of the left. */
    record Lateral(Relation input, @Nullable Position position) implements Relation {}

    /** Each row beside those that a generator makes of it. They get new names unless {@code columns} is empty. */
    record LateralView(
            Relation input,
            Expr.Call generator,
            boolean isOuter,
            String table,
            List<String> columns,
            @Nullable Position position)
            implements Relation {}

    /**
     * A row for each group, with a column for each of the values of {@code column} and each aggregate.
     *
     * @param groupBy the keys, or null for all the columns that nothing else here reads
     */
    record Pivot(
            Relation input,
            @Nullable List<Expr> groupBy,
            Expr column,
            List<Expr> values,
            List<Expr> aggregates,
            @Nullable Position position)
            implements Relation {}

    /**
     * Turns each row into one for each group: the ids, the group's label in {@code nameColumn}, and its values.
     *
     * @param ids null for all the columns that are in no group
     * @param groups if there are none, each column that is no id is a group
     * @param keepsNulls whether a row whose values are all null stays
     */
    record Unpivot(
            Relation input,
            @Nullable List<Expr> ids,
            List<UnpivotGroup> groups,
            String nameColumn,
            List<String> valueColumns,
            boolean keepsNulls,
            @Nullable Position position)
            implements Relation {}

    /** Without a label, it is named after its values. */
    record UnpivotGroup(List<Expr> values, @Nullable String label) {}

    /** {@code |> SELECT}, EXTEND or DROP: a select that may not aggregate. */
    record PipeSelect(Select select, @Nullable Position position) implements Relation {}

    /** {@code |> SET}: gives a column a new value. */
    record PipeSet(
            Relation input, Expr.Alias value, @Nullable Position position) implements Relation {}

    /** {@code |> AGGREGATE}: the keys, and then the aggregates. */
    record PipeAggregate(
            Relation input,
            List<Expr> keys,
            List<Expr> aggregates,
            @Nullable Position position) implements Relation {}
}
