package dev.mullion.planner.syntax;

import dev.mullion.columns.error.Position;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query, or a part of one that gives rows, whose names are not yet resolved. */
public sealed interface Relation {
    /** Where the relation stands in the statement, or null if it did not come from text. */
    @Nullable
    Position position();

    /** A table, a view, a named query of a WITH clause, or {@code format.`path`}. */
    record Table(List<String> name, @Nullable Position position) implements Relation {}

    /** {@code FROM 'path'}. */
    record Files(String path, @Nullable Position position) implements Relation {}

    record TableFunction(
            String name, List<Argument> arguments, @Nullable Position position) implements Relation {}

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

        record Rows(
                @Nullable String parameter,
                Relation rows,
                List<Expr> partitionBy,
                @Nullable Position position) implements Argument {}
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
            implements Relation {}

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

    /** Directly above a {@link Select}, the keys also see its input and may hold aggregates. */
    record Sort(
            Relation input, List<Ordering> keys, @Nullable Position position) implements Relation {}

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

    /** The first row of each distinct value of the keys, of which there is at least one. */
    record Deduplicate(Relation input, List<Expr.Name> keys, @Nullable Position position) implements Relation {}
}
