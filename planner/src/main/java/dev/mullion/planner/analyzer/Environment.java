package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.RECURSIVE_VIEW;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.syntax.Relation;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a part of a query can see of all that surrounds it.
 *
 * @param namedQuery the innermost definition of a WITH clause
 * @param outerScopes the columns of the queries that this one is an expression of
 * @param openViews the views whose definitions lead here
 */
record Environment(
        Catalog catalog,
        BindContext context,
        RuntimeMode mode,
        @Nullable NamedQuery namedQuery,
        List<Scope> outerScopes,
        IndexedList<String> openViews,
        CheckedInputs checkedInputs,
        Limits limits,
        CharColumns chars) {
    private static final IndexedList<String> NO_VIEWS = new IndexedList<>(List.of(), view -> view);

    static Environment of(Catalog catalog, BindContext context, RuntimeMode mode) {
        return of(catalog, context, mode, CheckedInputs.inFull(), new Limits());
    }

    static Environment of(Catalog catalog, BindContext context, RuntimeMode mode, CheckedInputs inputs, Limits limits) {
        return new Environment(catalog, context, mode, null, List.of(), NO_VIEWS, inputs, limits, new CharColumns());
    }

    /** A definition of a WITH clause. It is analyzed at each use, in the environment where it was written. */
    static final class NamedQuery {
        final Relation.Aliased definition;
        final Environment environment;

        /** Within a recursive definition, what the name stands for in place of its query. */
        final @Nullable Supplier<Resolved> rows;

        /** Whether it can read neither a query around it nor the level before of a recursive one. */
        final boolean standsAlone;

        boolean used;

        NamedQuery(Relation.Aliased definition, Environment environment) {
            this(definition, environment, null);
        }

        NamedQuery(Relation.Aliased definition, Environment environment, @Nullable Supplier<Resolved> rows) {
            this.rows = rows;
            this.definition = definition;
            this.environment = environment;
            standsAlone = rows == null
                    && environment.outerScopes.isEmpty()
                    && (environment.namedQuery == null || environment.namedQuery.standsAlone);
        }
    }

    Environment with(NamedQuery query) {
        return new Environment(catalog, context, mode, query, outerScopes, openViews, checkedInputs, limits, chars);
    }

    Environment in(RuntimeMode other) {
        return new Environment(
                catalog, context, other, namedQuery, outerScopes, openViews, checkedInputs, limits, chars);
    }

    Environment insideSubquery(Scope outer) {
        return new Environment(
                catalog,
                context,
                mode,
                namedQuery,
                Lists.append(outerScopes, outer),
                openViews,
                checkedInputs,
                limits,
                chars);
    }

    /** This environment as part of the analysis of another, whose CHAR columns it shares. */
    Environment within(Environment outer) {
        return new Environment(
                catalog, context, mode, namedQuery, outerScopes, openViews, checkedInputs, limits, outer.chars);
    }

    boolean isInsideView(List<String> name) {
        return !openViews.positionsOf(viewKey(name)).isEmpty();
    }

    private static String viewKey(List<String> name) {
        return String.join(".", name).toLowerCase(Locale.ROOT);
    }

    /** A view sees nothing of the query that uses it. */
    Environment insideView(List<String> name, Catalog viewCatalog, BindContext viewContext) {
        String view = viewKey(name);
        if (isInsideView(name)) {
            throw RECURSIVE_VIEW.error(
                    "The view %s reads itself: %s -> %s.", view, String.join(" -> ", openViews), view);
        }
        return new Environment(
                viewCatalog, viewContext, mode, null, List.of(), openViews.plus(view), checkedInputs, limits, chars);
    }

    /** The form of a name under which two spellings of it are equal. */
    String fold(String name) {
        return context.settings().caseSensitive() ? name : name.toLowerCase(Locale.ROOT);
    }

    boolean same(String name, String other) {
        return fold(name).equals(fold(other));
    }

    Expression call(String function, Expression... arguments) {
        return FunctionTable.call(function, context, arguments);
    }

    Expression cast(Expression value, DataType type) {
        return Casts.explicit(value, type, context);
    }
}
