package dev.mullion.planner.catalog;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.syntax.Relation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that a session's queries can use, and its way to stored data. */
public interface Catalog {
    /** The view of a name such as {@code [visits]} or {@code [global_temp, visits]}, in any letter case. */
    Optional<View> view(List<String> name);

    /** The names of all views, as a query would write them. */
    List<String> viewNames();

    /** Whether a connector reads that format, given in lower case. */
    boolean hasFormat(String format);

    /** Opens stored data. An unknown format is an error. */
    Table open(TableSpec spec);

    /** Prepares a write, and touches no data. An unknown format is an error. */
    default TargetTable create(WriteSpec spec) {
        throw Condition.UNSUPPORTED_FEATURE.error("This catalog cannot be written to.");
    }

    /** A declared table with its options checked, or empty if its connector is not installed. */
    default Optional<ConnectorTable> declare(ConnectorSpec spec) {
        return Optional.empty();
    }

    /** The connectors that are installed. */
    default List<String> connectorNames() {
        return List.of();
    }

    /** The function that the session has under that name, given in lower case. It comes before a built-in one. */
    default Optional<FunctionDefinition> function(String name) {
        return Optional.empty();
    }

    /** As {@link #function}, but only one that the session has registered, so that no metastore is asked. */
    default Optional<FunctionDefinition> temporaryFunction(String name) {
        return Optional.empty();
    }

    /** The names that {@link #function} knows. */
    default List<String> functionNames() {
        return List.of();
    }

    /** Opens a stored table that is not a view. */
    default Table open(CatalogTable table) {
        throw CatalogErrors.noTable(table.name());
    }

    /** Prepares a write of all the columns of a stored table, as {@link WriteSpec} describes it. */
    default TargetTable create(CatalogTable table, SaveMode mode, List<@Nullable String> staticPartitions) {
        throw CatalogErrors.noTable(table.name());
    }

    /** What to read in the place of a table or view that is cached. */
    default Optional<Relation> cached(View view) {
        return Optional.empty();
    }

    /** This catalog with another current database. */
    default Catalog inDatabase(String database) {
        return this;
    }

    /** This catalog with the current database of other settings. */
    default Catalog under(Settings settings) {
        return this;
    }

    /** This catalog as a stored view sees it. */
    default Catalog withoutTemporary() {
        return this;
    }
}
