package dev.mullion.planner.syntax;

import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One SQL statement. */
public sealed interface Statement {
    record Query(Relation query) implements Statement {}

    /** {@code CREATE TEMP VIEW ... AS query}. A column list is already part of {@code query}. */
    record CreateView(NewView view, Relation query) implements Statement {}

    /** {@code CREATE TEMP VIEW ... USING format}. Options keep their order and their case. */
    record CreateSourceView(
            NewView view, String format, @Nullable StructType schema, Map<String, String> options)
            implements Statement {}

    /** The temporary view that a statement creates. */
    record NewView(
            String name,
            boolean global,
            boolean replace,
            @Nullable Position position) {}

    record DropView(List<String> name, boolean ifExists, Position position) implements Statement {}

    record CreateTable(TableDefinition table, boolean ifNotExists) implements Statement {}

    /** With {@code temporary} it drops no stored table. */
    record DropTable(List<String> name, boolean ifExists, boolean temporary, Position position) implements Statement {}

    record OnCatalog(Command command, Position position) implements Statement {}

    /** One INSERT, or all those of a statement set or after one FROM, which run as one job. */
    record Inserts(List<Insert> all) implements Statement {}

    record Insert(
            InsertTarget target, Relation query, @Nullable Position position) {}

    record Explain(ExplainMode mode, Relation query) implements Statement {}

    record ExplainInserts(ExplainMode mode, Inserts inserts) implements Statement {}

    /** Runs a query or INSERTs, and tells what each operator did. */
    record ExplainAnalyze(Statement measured) implements Statement {}

    enum ExplainMode {
        SIMPLE,
        EXTENDED,
        FORMATTED,
        CODEGEN,
        COST
    }

    /** Lists the columns of a query. */
    record Describe(Relation relation) implements Statement {}

    /** Lists the built-in functions, the users' own, or both, whose names fit the pattern. */
    record ShowFunctions(boolean builtIn, boolean users, List<String> database, String pattern) implements Statement {}

    record DescribeFunction(String name, Position position) implements Statement {}

    /** {@code SET key=value}, and {@code SET TIME ZONE} as the setting that it stands for. */
    record SetSetting(String key, String value, Position position) implements Statement {}

    /** {@code SET key}, or a bare {@code SET} for all settings. */
    record ShowSettings(@Nullable String key) implements Statement {}

    /** {@code RESET key}, or a bare {@code RESET} for all settings. */
    record ResetSettings(@Nullable String key) implements Statement {}

    record ResetSession() implements Statement {}
}
