package dev.mullion.planner.analyzer;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.plan.DeepPlans;
import dev.mullion.planner.plan.Inline;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.plan.Scan;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.syntax.Analyzed;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.LargeStack;
import dev.mullion.planner.syntax.Relation;
import java.util.Comparator;
import java.util.List;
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
    private final ScopeEntries entries;
    private final Scope scope;
    private final CharColumns chars;

    /** What a step may do with a stream depends on the whole plan below it. Null for a query that is no stream. */
    private final @Nullable Plan stream;

    final Lineage lineage;
    private volatile @Nullable Table stored;

    private CheckedQuery(
            Recipe recipe,
            @Nullable Relation relation,
            ScopeEntries entries,
            @Nullable Plan stream,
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
        this.stream = stream;
        this.chars = chars;
        this.lineage = lineage;
        Environment environment = newOutline();
        environment.checkedInputs().add(this, this.entries);
        scope = new Scope(this.entries, environment);
    }

    private Environment newOutline() {
        return recipe.environment(0, CheckedInputs.inOutline(), new Limits());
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
        return LargeStack.ifNeeded(() -> checkOnThisStack(relation, recipe));
    }

    private static CheckedQuery checkOnThisStack(@Nullable Relation relation, Recipe recipe) {
        CheckedInputs inputs = CheckedInputs.inOutline();
        Environment environment = recipe.environment(recipe.context.now(), inputs, new Limits());
        for (CheckedQuery outer : recipe.around) {
            environment = environment.insideSubquery(outer.resolve(environment).scope());
        }
        Resolved rows = recipe.analysis.apply(environment);
        ScopeEntries entries = rows.scope().entries();
        return new CheckedQuery(
                recipe,
                relation,
                entries,
                new StreamTraits().isStream(rows.plan()) ? rows.plan() : null,
                environment.chars(),
                inputs.lineageOf(entries));
    }

    /** This query, whose leading columns also answer to the references to those of {@code original}, by position. */
    public CheckedQuery standingFor(CheckedQuery original) {
        return new CheckedQuery(
                recipe, relation, entries, stream, chars, lineage.and(Lineage.byPosition(original, entries)));
    }

    /** The syntax of the last step, if it has any. */
    public Optional<Relation> relation() {
        return Optional.ofNullable(relation instanceof Relation.Edited edits ? edits.asSelect() : relation);
    }

    /** The queries whose columns it may read as their subquery. */
    public List<CheckedQuery> around() {
        return recipe.around;
    }

    public boolean isStream() {
        return stream != null;
    }

    /** The length of the longest chain of steps that ends here. */
    public int levels() {
        return lineage.levels();
    }

    /** The result's columns. Two are equal if they hold the same values under different names. */
    public List<Column> columns() {
        return scope.columns();
    }

    public List<String> names() {
        return columns().stream().map(Column::name).toList();
    }

    public StructType schema() {
        return Column.schemaOf(columns());
    }

    @Override
    public List<Expr.Name> references() {
        return IntStream.range(0, entries.shown().size())
                .mapToObj(this::reference)
                .toList();
    }

    /** The reference to the column at a position of {@link #columns}. */
    public Expr.Name reference(int position) {
        int index = entries.fromShown(position);
        return new Expr.Name(List.of(entries.get(index).column().name()), new Expr.Origin(this, index), null);
    }

    /** The reference to the column that {@code name} means here, and perhaps to its fields. */
    public Expr.Name reference(Expr.Name name) {
        Reference found = scope.find(name);
        if (found == null) {
            throw new Block(newOutline(), scope).unresolved(name);
        }
        List<String> parts = name.parts();
        Scope.Entry entry = requireNonNull(scope.find(parts.subList(0, found.parts() - 1), found.shown()));
        int index = entries.positionsOf(entry.column()).stream()
                .filter(each -> entries.get(each).equals(entry))
                .min(bySpelling(entry.column().name()))
                .orElseThrow();
        return new Expr.Name(parts.subList(found.parts() - 1, parts.size()), new Expr.Origin(this, index), null);
    }

    /** The position among {@link #columns} of the one that {@code name} means, if it means a whole one. */
    public OptionalInt positionOf(Expr.Name name) {
        Reference found = scope.find(name);
        if (found == null || found.parts() != name.parts().size()) {
            return OptionalInt.empty();
        }
        return entries.positionsOf((Column) found.value()).stream()
                .sorted(bySpelling(name.parts().getLast()))
                .mapToInt(entries::toShown)
                .filter(position -> position >= 0)
                .findFirst();
    }

    /** The positions among {@link #columns} of all that have this name. */
    public List<Integer> positionsOf(String name, boolean isCaseSensitive) {
        return entries.positionsOf(name, isCaseSensitive).stream()
                .map(entries::toShown)
                .filter(position -> position >= 0)
                .toList();
    }

    /** Of the entries that hold one column, those of this name come first. */
    private Comparator<Integer> bySpelling(String name) {
        return Comparator.comparing(index -> !scope.isNamed(index, name));
    }

    /** Another last step, under the settings, names and seeds of this one. */
    public CheckedQuery rewritten(Relation other) {
        return check(other, recipe.with(environment -> Relations.resolve(other, environment)));
    }

    /** The query whose rows {@link #readFrom} needs. It has also the columns that only a qualified name reaches. */
    public CheckedQuery content() {
        Function<Environment, Resolved> analysis = environment -> {
            Resolved rows = analyze(environment);
            return Resolved.of(Project.keeping(rows.plan(), rows.scope().distinctColumns()), environment);
        };
        List<Scope.Entry> all =
                scope.distinctColumns().stream().map(Scope.Entry::of).toList();
        return new CheckedQuery(
                recipe.with(analysis), null, ScopeEntries.of(all), stream, chars, lineage.withoutLinks());
    }

    /** From now on every use reads the table, which holds the rows of {@link #content}. Null ends that. */
    public void readFrom(@Nullable Table table) {
        stored = table;
    }

    ScopeEntries entries() {
        return entries;
    }

    /** One use of this query within another. */
    Resolved resolve(Environment outer) {
        if (isStream() && outer.mode() != RuntimeMode.STREAMING) {
            throw new DeclaredTable.EndlessInput();
        }
        outer.limits().expand();
        Resolved rows = outer.checkedInputs().isOutline() ? outline(outer) : rows(outer);
        outer.checkedInputs().add(this, rows.scope().entries());
        return rows;
    }

    /** As much as it takes to check a step on this query. */
    private Resolved outline(Environment outer) {
        if (outer.checkedInputs().mayKeepColumns() && recipe.around.isEmpty()) {
            if (stream != null && DeepPlans.isDeep(stream)) {
                LargeStack.require();
            }
            outer.chars().addAll(chars);
            Plan plan = stream != null ? stream : new Inline(entries.columns(), List.of());
            return new Resolved(plan, new Scope(entries, outer));
        }
        if (isStream()) {
            return rows(outer);
        }
        List<Column> fresh = scope.distinctColumns().stream()
                .map(column -> Column.fresh(column.name(), column))
                .toList();
        return scope.readFrom(new Inline(fresh, List.of()), chars, outer);
    }

    private Resolved rows(Environment outer) {
        Table table = stored;
        if (table != null) {
            return scope.readFrom(Scan.of(table), chars, outer);
        }
        return recipe.around.isEmpty() ? outer.limits().repeats.use(this, outer, () -> analyze(outer)) : analyze(outer);
    }

    private Resolved analyze(Environment outer) {
        CheckedInputs inputs = outer.checkedInputs().nested();
        Environment own = recipe.environment(
                        outer.context().now(), inputs, outer.limits().nested())
                .within(outer);
        for (Scope around : recipe.around.isEmpty() ? List.<Scope>of() : outer.outerScopes()) {
            own = own.insideSubquery(around);
        }
        Resolved rows = recipe.analysis.apply(own);
        ScopeEntries found = rows.scope().entries();
        if (found.size() != entries.size()) {
            throw schemaChanged();
        }
        for (int position : inputs.doubtful(found, entries).toArray()) {
            Scope.Entry entry = found.get(position);
            Scope.Entry checked = entries.get(position);
            if (!isAsChecked(entry, checked)) {
                Column renamed = entry.column().withName(checked.column().name());
                found = found.with(position, new Scope.Entry(renamed, checked.qualifier(), checked.hidden()));
            }
        }
        return new Resolved(rows.plan(), new Scope(found, outer));
    }

    /** Whether the column of this analysis has the names that it had in the check. A greater change is an error. */
    private static boolean isAsChecked(Scope.Entry found, Scope.Entry checked) {
        Column column = found.column();
        String name = checked.column().name();
        DataType type = checked.column().type();
        boolean keepsType =
                column.type().equals(type) || column.type().simpleName().equals(type.simpleName());
        if (!keepsType || !column.name().equalsIgnoreCase(name)) {
            throw schemaChanged();
        }
        return column.name().equals(name)
                && found.qualifier().equals(checked.qualifier())
                && found.hidden() == checked.hidden();
    }

    private static MullionException schemaChanged() {
        return SCHEMA_CHANGED
                .error("The columns of a table have changed since the DataFrame that reads it was made.")
                .hint("Make the DataFrame again.");
    }
}
