package dev.mullion.planner.analyzer;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.MullionException;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.definition.FunctionHelp;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.planner.syntax.LargeStack;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.planner.syntax.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the names and types of a query and gives its plan, in one pass from the leaves up. A query that is not
 * valid raises a {@link MullionException} that marks the place.
 */
public final class Analyzer {
    private final Catalog catalog;
    private final BindContext context;

    public Analyzer(Catalog catalog, BindContext context) {
        this.catalog = catalog;
        this.context = context;
    }

    /** All the functions that need no catalog, by each of their names, sorted. */
    public static Map<String, FunctionHelp> builtInFunctions() {
        Map<String, FunctionHelp> all = new TreeMap<>();
        FunctionTable.names().forEach(name -> all.put(name, new FunctionHelp(name, CallBinder.definition(name))));
        OwnFunctions.descriptions()
                .forEach(own -> own.names().forEach(name -> all.put(name, new FunctionHelp(name, own))));
        return all;
    }

    /** The plan, whose columns are those of the result, under Spark's names for them. */
    public Plan analyze(Relation relation) {
        return inMode(RuntimeMode.of(context.settings()), environment -> plan(relation, environment));
    }

    /** The inserts of one job, which are all in the same mode. */
    public List<Insertion> analyze(Statement.Inserts inserts) {
        return inMode(
                RuntimeMode.of(context.settings()),
                environment -> inserts.all().stream()
                        .map(insert -> Inserts.resolve(insert, query -> plan(query, environment), environment))
                        .toList());
    }

    /** An insert into this form of the stored table that {@code target} names. */
    public Insertion analyze(InsertTarget.Table target, CatalogTable table, Relation query) {
        return inMode(
                RuntimeMode.of(context.settings()),
                environment ->
                        StoredInserts.resolve(target, table, query, rows -> plan(rows, environment), environment));
    }

    /** Checks that the column's DEFAULT, if it has one, is a constant that fits it. */
    public void checkDefault(CatalogColumn column) {
        requireNonNull(inMode(RuntimeMode.BATCH, environment -> ColumnDefaults.of(column, environment)));
    }

    /** The value in a PARTITION clause, as an INSERT would spell it. */
    public @Nullable String partitionText(InsertTarget.Partition partition, CatalogColumn column) {
        return Casts.text(
                inMode(RuntimeMode.BATCH, environment -> StoredInserts.constant(partition, column, environment)),
                context);
    }

    /** Whether a call of that name, in lower case, needs no catalog. */
    public static boolean isBuiltIn(String function) {
        return FunctionTable.find(function).isPresent() || CallBinder.isOwn(function);
    }

    public static boolean isGenerator(String function) {
        return Generators.isGenerator(function);
    }

    /** As {@link #analyze}, for a query that is to become the view {@code name} and so must not read that view. */
    public Plan analyzeView(List<String> name, Relation query) {
        return inMode(
                RuntimeMode.AUTOMATIC, environment -> plan(query, environment.insideView(name, catalog, context)));
    }

    /** Checks a table's definition without touching its data, and gives its columns. */
    public List<Column> analyzeTable(TableDefinition table) {
        return inMode(RuntimeMode.BATCH, environment -> new DeclaredTable(table, environment).check());
    }

    private <T> T inMode(RuntimeMode mode, Function<Environment, T> analysis) {
        return LargeStack.ifNeeded(() -> {
            try {
                return analysis.apply(Environment.of(catalog, context, mode));
            } catch (DeclaredTable.EndlessInput endless) {
                return analysis.apply(Environment.of(catalog, context, RuntimeMode.STREAMING));
            }
        });
    }

    private static Plan plan(Relation query, Environment environment) {
        Plan plan = Relations.resolve(query, environment).output();
        return environment.mode() == RuntimeMode.STREAMING
                ? LateTable.addTo(ClockColumns.addTo(plan), environment)
                : plan;
    }
}
