package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.syntax.Analyzed;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query that has passed analysis, as a DataFrame holds it. A query built on it is checked against its columns alone,
 * so a step costs the same however many came before. To run, all the steps are analyzed again, each under the settings,
 * names and seeds that it was checked with. That gives every use its own column ids, and every run its own current time.
 */
public final class CheckedQuery implements Analyzed {
    private static final int MAX_LEVELS = 10_000;
    private static final Condition SCHEMA_CHANGED = new Condition("INCOMPATIBLE_COLUMN_CHANGES", "51024");

    /**
     * How to analyze the query, and under what.
     *
     * @param around the queries whose columns it may read as their subquery, the outermost first
     */
    private record Recipe(
            Function<Environment, Resolved> analysis,
            Catalog catalog,
            BindContext context,
            long seed,
            RuntimeMode mode,
            List<CheckedQuery> around) {
        Recipe with(Function<Environment, Resolved> other) {
            return new Recipe(other, catalog, context, seed, mode, around);
        }

        Environment environment(long now, CheckedInputs inputs, Limits limits) {
            BindContext own = new BindContext(context.settings(), context.zone(), now, new SplittableRandom(seed));
            return Environment.of(catalog, own, mode, inputs, limits);
        }
    }

    private final Recipe recipe;
    private final @Nullable Relation relation;
    private final List<Scope.Entry> entries;
    private final boolean isStream;
    private final CharColumns chars;
    final Lineage lineage;
    private volatile @Nullable Table stored;

    private CheckedQuery(
            Recipe recipe,
            @Nullable Relation relation,
            List<Scope.Entry> entries,
            boolean isStream,
            CharColumns chars,
            Lineage lineage) {
        if (lineage.levels() > MAX_LEVELS) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The DataFrame is built in more than %d steps.", MAX_LEVELS)
                    .hint("checkpoint() gives its rows as a DataFrame without a history.");
        }
        this.recipe = recipe;
        this.relation = relation;
        this.entries = lineage.withInheritedQualifiers(entries);
        this.isStream = isStream;
        this.chars = chars;
        this.lineage = lineage;
    }

    /** The catalog must go on giving the same views for the same names. */
    public static CheckedQuery of(Relation relation, Catalog catalog, BindContext context) {
        return of(relation, catalog, context, List.of());
    }

    /** A subquery, which may read the columns of the queries around it. */
    public static CheckedQuery of(Relation relation, Catalog catalog, BindContext context, List<CheckedQuery> around) {
        return check(relation, environment -> Relations.resolve(relation, environment), catalog, context, around);
    }

    /** A table, which is opened again for each run. */
    public static CheckedQuery ofTable(Supplier<Table> table, Catalog catalog, BindContext context) {
        return check(
                null,
                environment -> Resolved.of(environment.chars().scan(table.get()), environment),
                catalog,
                context,
                List.of());
    }

    /** This query under plan nodes that have no syntax. {@code extension} is called for each analysis. */
    public CheckedQuery extend(BiFunction<Plan, BindContext, Plan> extension, BindContext context) {
        Function<Environment, Resolved> analysis = environment ->
                Resolved.of(extension.apply(resolve(environment).output(), environment.context()), environment);
        return check(null, analysis, recipe.catalog, context, recipe.around);
    }

    private static CheckedQuery check(
            @Nullable Relation relation,
            Function<Environment, Resolved> analysis,
            Catalog catalog,
            BindContext context,
            List<CheckedQuery> around) {
        long seed = context.nextSeed();
        try {
            return check(
                    relation, new Recipe(analysis, catalog, context, seed, RuntimeMode.of(context.settings()), around));
        } catch (DeclaredTable.EndlessInput endless) {
            return check(relation, new Recipe(analysis, catalog, context, seed, RuntimeMode.STREAMING, around));
        }
    }

    private static CheckedQuery check(@Nullable Relation relation, Recipe recipe) {
        CheckedInputs inputs = CheckedInputs.inOutline();
        Environment environment = recipe.environment(recipe.context.now(), inputs, new Limits());
        for (CheckedQuery outer : recipe.around) {
            environment = environment.insideSubquery(outer.resolve(environment).scope());
        }
        Resolved rows = recipe.analysis.apply(environment);
        List<Scope.Entry> entries = rows.scope().entries();
        return new CheckedQuery(
                recipe,
                relation,
                entries,
                new StreamTraits().isStream(rows.plan()),
                environment.chars(),
                inputs.lineageOf(entries));
    }

    /** This query, whose leading columns also answer to the references to those of {@code original}, by position. */
    public CheckedQuery standingFor(CheckedQuery original) {
        return new CheckedQuery(
                recipe, relation, entries, isStream, chars, lineage.and(Lineage.byPosition(original, entries)));
    }

    /** The syntax of the last step, if it has any. */
    public Optional<Relation> relation() {
        return Optional.ofNullable(relation);
    }

    /** The queries whose columns it may read as their subquery. */
    public List<CheckedQuery> around() {
        return recipe.around;
    }

    public boolean isStream() {
        return isStream;
    }

    /** The length of the longest chain of steps that ends here. */
    public int levels() {
        return lineage.levels();
    }

    /** The result's columns. Two are equal if they hold the same values under different names. */
    public List<Column> columns() {
        return entries.stream()
                .filter(entry -> !entry.hidden())
                .map(Scope.Entry::column)
                .toList();
    }

    public StructType schema() {
        return new StructType(columns().stream()
                .map(column -> new Field(column.name(), column.type(), column.nullable()))
                .toList());
    }

    /** A reference to each of {@link #columns}, which means that column also in the queries built on this one. */
    public List<Expr.Name> references() {
        return IntStream.range(0, entries.size())
                .filter(index -> !entries.get(index).hidden())
                .mapToObj(index ->
                        new Expr.Name(List.of(entries.get(index).column().name()), new Expr.Origin(this, index), null))
                .toList();
    }

    /** The reference to the column that {@code name} means here, and perhaps to its fields. */
    public Expr.Name reference(Expr.Name name) {
        Environment environment = recipe.environment(0, CheckedInputs.inOutline(), new Limits());
        Block block = new Block(environment, new Scope(entries, environment));
        Reference found = block.input.find(name);
        if (found == null) {
            throw block.unresolved(name);
        }
        List<String> parts = name.parts();
        int index = entries.indexOf(block.input.find(parts.subList(0, found.parts() - 1), found.shown()));
        List<String> written = parts.subList(found.parts() - 1, parts.size());
        return new Expr.Name(written, new Expr.Origin(this, index), null);
    }

    /** The position among {@link #columns} of the one that {@code name} means, if it means a whole one. */
    public OptionalInt positionOf(Expr.Name name) {
        Environment environment = recipe.environment(0, CheckedInputs.inOutline(), new Limits());
        environment.checkedInputs().add(this, entries);
        Reference found = new Scope(entries, environment).find(name);
        List<Column> columns = columns();
        return IntStream.range(0, columns.size())
                .filter(i -> found != null
                        && found.parts() == name.parts().size()
                        && columns.get(i).equals(found.value()))
                .boxed()
                .min(Comparator.comparing(i ->
                        !environment.same(columns.get(i).name(), name.parts().getLast())))
                .map(OptionalInt::of)
                .orElseGet(OptionalInt::empty);
    }

    /** Another last step, under the settings, names and seeds of this one. */
    public CheckedQuery rewritten(Relation other) {
        return check(other, recipe.with(environment -> Relations.resolve(other, environment)));
    }

    /** The query whose rows {@link #readFrom} needs. It has also the columns that only a qualified name reaches. */
    public CheckedQuery content() {
        Function<Environment, Resolved> analysis = environment -> {
            Resolved rows = analyze(environment);
            return Resolved.of(
                    Project.keeping(rows.plan(), distinct(rows.scope().entries())), environment);
        };
        List<Scope.Entry> all = distinct(entries).stream()
                .map(column -> new Scope.Entry(column, List.of(), false))
                .toList();
        return new CheckedQuery(recipe.with(analysis), null, all, isStream, chars, lineage.withoutLinks());
    }

    /** From now on every use reads the table, which holds the rows of {@link #content}. Null ends that. */
    public void readFrom(@Nullable Table table) {
        stored = table;
    }

    List<Scope.Entry> entries() {
        return entries;
    }

    /** One use of this query within another. */
    Resolved resolve(Environment outer) {
        if (isStream && outer.mode() != RuntimeMode.STREAMING) {
            throw new DeclaredTable.EndlessInput();
        }
        outer.limits().expand();
        Table table = stored;
        Resolved rows;
        // What a step may do with a stream depends on the whole plan below it.
        if (outer.checkedInputs().isOutline() && !isStream) {
            rows = over(
                    new Inline(
                            distinct(entries).stream()
                                    .map(c -> Column.fresh(c.name(), c))
                                    .toList(),
                            List.of()),
                    outer);
        } else {
            rows = table == null ? analyze(outer) : over(Scan.of(table), outer);
        }
        outer.checkedInputs().add(this, rows.scope().entries());
        return rows;
    }

    private Resolved analyze(Environment outer) {
        CheckedInputs inputs = outer.checkedInputs().nested();
        Environment own = recipe.environment(
                        outer.context().now(), inputs, outer.limits().nested())
                .within(outer);
        for (Scope scope : recipe.around.isEmpty() ? List.<Scope>of() : outer.outerScopes()) {
            own = own.insideSubquery(scope);
        }
        Resolved rows = recipe.analysis.apply(own);
        List<Column> found =
                rows.scope().entries().stream().map(Scope.Entry::column).toList();
        for (int i = 0; i < Math.max(found.size(), entries.size()); i++) {
            if (found.size() != entries.size()
                    || !isLike(found.get(i), entries.get(i).column())) {
                throw SCHEMA_CHANGED
                        .error("The columns of a table have changed since the DataFrame that reads it was made.")
                        .hint("Make the DataFrame again.");
            }
        }
        return named(rows.plan(), found, outer);
    }

    private static boolean isLike(Column found, Column checked) {
        return found.name().equalsIgnoreCase(checked.name())
                && found.type().simpleName().equals(checked.type().simpleName());
    }

    /** The plan, which has a column for each distinct one of this query, in the place of this query's own. */
    private Resolved over(Plan plan, Environment outer) {
        Iterator<Column> unused = plan.columns().iterator();
        Map<Column, Column> replacements = new HashMap<>();
        List<Column> columns = new ArrayList<>();
        for (Scope.Entry entry : entries) {
            columns.add(replacements.computeIfAbsent(entry.column(), first -> unused.next()));
            outer.chars().inherit(chars, entry.column(), columns.getLast());
        }
        return named(plan, columns, outer);
    }

    private Resolved named(Plan plan, List<Column> columns, Environment outer) {
        List<Scope.Entry> named = new ArrayList<>();
        for (Scope.Entry entry : entries) {
            Column column = columns.get(named.size()).withName(entry.column().name());
            named.add(new Scope.Entry(column, entry.qualifier(), entry.hidden()));
        }
        return new Resolved(plan, new Scope(named, outer));
    }

    private static List<Column> distinct(List<Scope.Entry> entries) {
        return entries.stream().map(Scope.Entry::column).distinct().toList();
    }
}
