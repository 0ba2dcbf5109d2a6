package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;

/** Resolves the reading of the catalog's tables and views. */
final class StoredTables {
    private static final Condition CHANGED = new Condition("INCOMPATIBLE_VIEW_SCHEMA_CHANGE", "51024");

    private StoredTables() {}

    static Resolved read(CatalogTable table, Environment environment) {
        Plan rows = table.content() instanceof CatalogTable.Query query
                ? queryOf(table, query, environment)
                : environment.chars().scan(environment.catalog().open(table));
        List<String> sources = table.content() instanceof CatalogTable.Query query
                ? query.queryColumns()
                : table.schema().names();
        ScopeEntries given = Resolved.of(rows, environment).scope().entries();
        List<Named<Expression>> outputs = new ArrayList<>();
        for (CatalogColumn declared : table.columns()) {
            Column found = sources.isEmpty()
                    ? columnAt(outputs.size(), given, table)
                    : columnNamed(sources.get(outputs.size()), given, table);
            // A view keeps its types even if the tables under it change theirs.
            Expression typed =
                    found.type().simpleName().equalsIgnoreCase(declared.type().simpleName())
                            ? found
                            : StoreAssignment.strictly(found, declared.type(), environment);
            Expression value = CharColumns.padded(typed, declared, environment);
            boolean isKept =
                    value.equals(found) && !table.isView() && found.name().equals(declared.name());
            outputs.add(isKept ? Named.keep(found) : Named.fresh(declared.name(), value));
            environment.chars().inherit(found, outputs.getLast().column());
        }
        boolean isSame = outputs.equals(rows.columns().stream().map(Named::keep).toList());
        return Resolved.of(isSame ? rows : new Project(rows, outputs), environment);
    }

    private static Plan queryOf(CatalogTable view, CatalogTable.Query query, Environment environment) {
        Settings settings = environment.context().settings();
        for (String key : CatalogTable.Query.SETTINGS) {
            String value = query.settings().get(key);
            settings = value == null ? settings : settings.with(key, value);
        }
        if (!query.settings().isEmpty() && !query.settings().containsKey(Settings.ANSI)) {
            settings = settings.without(Settings.ANSI);
        }
        if (!(SqlParser.parse(query.sql()) instanceof Statement.Query(Relation relation))) {
            throw CHANGED.error("The text of the view %s is not a query.", view.name());
        }
        BindContext context = new BindContext(
                settings, Zone.of(settings.timeZone()), environment.context().now());
        Catalog catalog = environment.catalog().withoutTemporary().inDatabase(query.database());
        return Relations.resolveInput(
                        relation, environment.insideView(view.name().parts(), catalog, context))
                .output();
    }

    private static Column columnAt(int position, ScopeEntries given, CatalogTable view) {
        if (given.size() != view.columns().size()) {
            throw CHANGED.error(
                    "The view %s has %d columns, but its query now gives %d.",
                    view.name(), view.columns().size(), given.size());
        }
        return given.get(position).column();
    }

    private static Column columnNamed(String name, ScopeEntries given, CatalogTable table) {
        List<Integer> exact = given.positionsOf(name, true);
        List<Integer> found = exact.isEmpty() ? given.positionsOf(name, false) : exact;
        if (found.size() != 1) {
            throw CHANGED.error(
                            "%s needs one column named %s, but what it reads now has %d.",
                            table.name(), Quoting.name(name), found.size())
                    .hint("Create it again.");
        }
        return given.get(found.getFirst()).column();
    }
}
