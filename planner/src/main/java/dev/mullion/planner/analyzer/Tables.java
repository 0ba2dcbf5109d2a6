package dev.mullion.planner.analyzer;

import static dev.mullion.columns.error.Condition.FAILED_FUNCTION_CALL;
import static dev.mullion.columns.error.Condition.UNEXPECTED_INPUT_TYPE;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNRESOLVABLE_TABLE_VALUED_FUNCTION;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.plan.Range;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.TableDefinition;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves what a FROM clause names: queries of a WITH clause, views, files and {@code range}. */
final class Tables {
    private Tables() {}

    static Resolved named(List<String> name, Environment environment) {
        List<String> known = new ArrayList<>();
        for (Environment.NamedQuery query = environment.namedQuery();
                query != null;
                query = query.environment.namedQuery()) {
            if (name.size() == 1 && environment.same(query.definition.name(), name.getFirst())) {
                return use(query, environment);
            }
            known.add(query.definition.name());
        }
        Catalog catalog = environment.catalog();
        Optional<View> view = catalog.view(name);
        if (environment.isInsideView(name)) {
            // A temporary view may have the name of the table that it reads.
            view = catalog.withoutTemporary()
                    .view(name)
                    .filter(View.Stored.class::isInstance)
                    .or(() -> catalog.view(name));
        }
        if (view.isPresent()) {
            return qualified(name, view.get(), environment);
        }
        String format = name.getFirst().toLowerCase(Locale.ROOT);
        if (name.size() == 2 && catalog.hasFormat(format)) {
            return files(format, name.getLast(), environment);
        }
        known.addAll(catalog.viewNames());
        MullionException error = CatalogErrors.NO_TABLE
                .error("There is no table or view named %s.", Quoting.name(name))
                .hint("Files are read with FROM 'path'.");
        throw Quoting.suggest(error, String.join(".", name), known);
    }

    private static Resolved use(Environment.NamedQuery query, Environment environment) {
        query.used = true;
        environment.limits().expand();
        if (query.rows != null) {
            return Relations.aliased(query.definition, query.rows.get(), environment);
        }
        Supplier<Resolved> analysis = () -> Relations.resolveInput(query.definition, query.environment);
        return query.standsAlone
                ? environment.limits().repeats.use(query.definition, environment, analysis)
                : analysis.get();
    }

    static Resolved files(@Nullable String format, String path, Environment environment) {
        return scan(new TableSpec(format, Map.of("path", path), null), environment);
    }

    static Resolved function(Relation.TableFunction function, Environment environment) {
        Optional<Resolved> programs = ProgramTables.resolve(function, environment);
        if (programs.isPresent()) {
            return programs.get();
        }
        Optional<WindowKind> windows = WindowKind.named(function.name());
        if (windows.isPresent()) {
            return new WindowTableFunction(windows.get(), environment).resolve(function.arguments());
        }
        if (Generators.isGenerator(function.name())) {
            return Generators.tableFunction(function, environment);
        }
        if (!function.name().equalsIgnoreCase("range")) {
            throw UNRESOLVABLE_TABLE_VALUED_FUNCTION
                    .error("There is no table function named %s.", function.name())
                    .hint(
                            "The table functions are range, TUMBLE, HOP, CUMULATE, SESSION, and generators such as explode.");
        }
        List<Bound> arguments = Block.withoutInput(environment)
                .binder(Clause.CONSTANT)
                .bindAll(TableArguments.values("range", function.arguments()));
        Invocation call = new Invocation("range", Bound.values(arguments), environment.context());
        if (call.count() < 1 || call.count() > 4) {
            throw call.wrongCount();
        }
        long start = call.count() == 1 ? 0 : number(call, 0);
        long end = number(call, call.count() == 1 ? 0 : 1);
        long step = call.count() > 2 ? number(call, 2) : 1;
        if (step == 0) {
            throw FAILED_FUNCTION_CALL.error("The step of range cannot be 0.");
        }
        int parts = call.count() == 4 ? Partitions.checkCount(number(call, 3)) : Range.BY_SIZE;
        return Resolved.of(
                new Range(Column.fresh("id", ScalarType.BIGINT, false), start, end, step, parts), environment);
    }

    private static long number(Invocation call, int index) {
        if (call.tryArgument(index, ScalarType.BIGINT).map(Literals::fold).orElse(null) instanceof Long number) {
            return number;
        }
        throw UNEXPECTED_INPUT_TYPE.error("Argument %d of range must be a number that is not NULL.", index + 1);
    }

    private static Resolved qualified(List<String> name, View view, Environment environment) {
        Resolved rows = environment
                .catalog()
                .cached(view)
                .map(cached -> Relations.resolveInput(cached, environment))
                .orElseGet(() -> view(name, view, environment));
        List<String> qualifier = name;
        if (view instanceof View.Stored(CatalogTable table)) {
            environment.chars().add(table, rows.scope().columns());
            qualifier = List.of(
                    QualifiedName.CATALOG,
                    name.size() > 1 ? name.get(name.size() - 2) : table.name().database(),
                    name.getLast());
        }
        return new Resolved(rows.plan(), Scope.of(rows.scope().columns(), qualifier, environment));
    }

    private static Resolved view(List<String> name, View view, Environment environment) {
        environment.limits().expand();
        return switch (view) {
            case View.Stored(CatalogTable table) -> StoredTables.read(table, environment);
            case View.OfTable(TableSpec spec) -> scan(spec, environment);
            case View.Declared(TableDefinition table) ->
                Resolved.of(new DeclaredTable(table, environment).read(), environment);
            case View.OfQuery(Relation query, Settings settings) -> {
                BindContext context = new BindContext(
                        settings,
                        Zone.of(settings.timeZone()),
                        environment.context().now());
                Environment inside =
                        environment.insideView(name, environment.catalog().under(settings), context);
                yield environment.limits().repeats.use(query, environment, () -> Relations.resolveInput(query, inside));
            }
        };
    }

    private static Resolved scan(TableSpec spec, Environment environment) {
        return Resolved.of(environment.chars().scan(environment.catalog().open(spec)), environment);
    }
}
