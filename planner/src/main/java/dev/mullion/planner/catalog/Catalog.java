package dev.mullion.planner.catalog;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import java.util.Optional;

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

    /** The names that {@link #function} knows. */
    default List<String> functionNames() {
        return List.of();
    }
}
