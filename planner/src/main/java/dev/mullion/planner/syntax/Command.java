package dev.mullion.planner.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement about the catalog. Names are as they were written, with up to three parts. */
public sealed interface Command {
    /** What a CREATE does if the name is taken. */
    enum IfExists {
        FAIL,
        IGNORE,
        REPLACE
    }

    /** Marks a command that changes nothing, and answers with rows. */
    interface Question {}

    sealed interface OnDatabase extends Command {}

    record CreateDatabase(
            List<String> name,
            boolean ifNotExists,
            String comment,
            @Nullable String location,
            Map<String, String> properties)
            implements OnDatabase {}

    record DropDatabase(List<String> name, boolean ifExists, boolean cascade) implements OnDatabase {}

    /** A null {@code comment} stays as it is. */
    record AlterDatabase(List<String> name, @Nullable String comment, ChangeProperties properties)
            implements OnDatabase {}

    record UseCatalog(String name) implements OnDatabase {}

    record AnalyzeDatabase(List<String> name) implements OnDatabase {}

    record UseDatabase(List<String> name) implements OnDatabase {}

    record ShowDatabases(@Nullable String pattern) implements OnDatabase, Question {}

    record ShowCurrentDatabase() implements OnDatabase, Question {}

    record ShowCatalogs(@Nullable String pattern) implements OnDatabase, Question {}

    record DescribeDatabase(List<String> name, boolean extended) implements OnDatabase, Question {}

    /** CREATE TABLE without WITH. {@code mustExist} is for a plain REPLACE TABLE. */
    record CreateTable(
            List<String> name,
            IfExists ifExists,
            boolean mustExist,
            TableClauses clauses,
            @Nullable List<String> like,
            @Nullable Relation query)
            implements Command {}

    /** A stored view. Without {@code columns} it has those of its query. */
    record CreateView(
            List<String> name,
            IfExists ifExists,
            List<ViewColumn> columns,
            @Nullable String comment,
            Map<String, String> properties,
            ViewQuery query)
            implements Command {}

    record ViewColumn(String name, @Nullable String comment) {}

    record ViewQuery(Relation relation, String text) {}

    record RedefineView(List<String> name, ViewQuery query) implements Command {}

    /** ALTER TABLE, or ALTER VIEW if {@code isView}. */
    record Alter(List<String> name, boolean isView, Alteration change) implements Command {}

    sealed interface Alteration {}

    record Rename(List<String> newName) implements Alteration {}

    record AddColumns(List<CatalogColumn> columns) implements Alteration {}

    record ChangeColumns(List<ColumnChange> changes) implements Alteration {}

    /** A change to what is declared of one column. */
    sealed interface ColumnChange {
        String column();
    }

    record ColumnComment(String column, @Nullable String comment) implements ColumnChange {}

    /** A null {@code sql} drops the default. */
    record ColumnDefault(String column, @Nullable String sql) implements ColumnChange {}

    /** The name and type that a column is to have. */
    record ColumnShape(String column, CatalogColumn wanted) implements ColumnChange {}

    record SetOptions(Map<String, String> options) implements Alteration {}

    record SetLocation(String location) implements Alteration {}

    record ChangeProperties(Map<String, String> set, List<String> unset) implements Alteration {}

    /** A statement on the files or the partitions of one table. */
    sealed interface OnData extends Command {
        List<String> name();
    }

    record AddPartitions(List<String> name, boolean ifNotExists, List<NewPartition> partitions) implements OnData {}

    record NewPartition(
            List<InsertTarget.Partition> values, @Nullable String location) {}

    record DropPartitions(List<String> name, boolean ifExists, List<List<InsertTarget.Partition>> partitions)
            implements OnData {}

    record RenamePartition(List<String> name, List<InsertTarget.Partition> from, List<InsertTarget.Partition> to)
            implements OnData {}

    record Repair(List<String> name, boolean adds, boolean drops) implements OnData {}

    record ShowPartitions(List<String> name, List<InsertTarget.Partition> partition) implements OnData, Question {}

    record LoadData(
            List<String> name, String path, boolean local, boolean overwrite, List<InsertTarget.Partition> partition)
            implements OnData {}

    record Truncate(List<String> name, List<InsertTarget.Partition> partition) implements OnData {}

    record Analyze(List<String> name, List<InsertTarget.Partition> partition, List<String> columns) implements OnData {}

    record DescribePartition(List<String> name, boolean extended, List<InsertTarget.Partition> partition)
            implements OnData, Question {}

    sealed interface OnCache extends Command {}

    /** With a query, it first makes a temporary view of that. */
    record Cache(
            List<String> name,
            boolean lazy,
            Map<String, String> options,
            @Nullable Relation query) implements OnCache {}

    record Uncache(List<String> name, boolean ifExists) implements OnCache {}

    record ClearCache() implements OnCache {}

    record RefreshTable(List<String> name) implements OnCache {}

    record RefreshPath(String path) implements OnCache {}

    record CreateFunction(List<String> name, IfExists ifExists, boolean temporary, String className, List<String> jars)
            implements Command {}

    record DropFunction(List<String> name, boolean ifExists, boolean temporary) implements Command {}

    sealed interface Inquiry extends Command, Question {}

    /** An empty {@code database} is the current one. */
    record ShowTables(
            List<String> database,
            boolean onlyViews,
            @Nullable String pattern) implements Inquiry {}

    record ShowTableDetails(List<String> database, @Nullable String pattern) implements Inquiry {}

    record ShowColumns(List<String> name) implements Inquiry {}

    record ShowProperties(List<String> name, @Nullable String key) implements Inquiry {}

    record ShowCreateTable(List<String> name) implements Inquiry {}

    record DescribeTable(
            List<String> name, boolean extended, @Nullable String column) implements Inquiry {}
}
