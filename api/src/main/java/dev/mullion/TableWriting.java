package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.command.Commands;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.engine.sink.WriteId;
import dev.mullion.function.expression.BindContext;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Command.IfExists;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.planner.syntax.TableClauses;
import dev.mullion.session.Faults;
import dev.mullion.session.SessionState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a DataFrame to a table of the catalog, for both of its writers.
 *
 * @param id null unless the write is an append that may have been committed before
 */
record TableWriting(
        DataFrame frame, List<String> name, @Nullable WriteId id) {
    TableWriting(DataFrame frame, List<String> name) {
        this(frame, name, null);
    }

    TableWriting {
        requireNoStream(frame);
    }

    static void requireNoStream(DataFrame frame) {
        if (frame.isStreaming()) {
            throw new Condition("CALL_ON_STREAMING_DATASET_UNSUPPORTED", "42KDE")
                    .error("A stream is written with writeStream, not with write.");
        }
    }

    static Insertion once(Insertion insertion, @Nullable WriteId id) {
        return id == null ? insertion : new Insertion(insertion.rows(), ((WritableTable) insertion.table()).once(id));
    }

    void create(IfExists ifExists, boolean mustExist, TableClauses clauses) {
        run(context -> new Commands(session(), context)
                .execute(new Command.CreateTable(name, ifExists, mustExist, clauses, null, frame.query.asInput())));
    }

    /** Adds to the stored table of that name, whatever temporary view has it too, if it is like the one in {@code clauses}. */
    void createOrAppend(TableClauses clauses) {
        try {
            if (id == null) {
                create(IfExists.FAIL, false, clauses);
            } else {
                // Only an insert keeps the id, so the table is made without rows.
                new TableWriting(frame.limit(0), name).create(IfExists.FAIL, false, clauses);
                createOrAppend(clauses);
            }
        } catch (MullionException error) {
            Commands commands = new Commands(session(), session().context());
            CatalogTable table = commands.store()
                    .table(commands.qualify(name))
                    .filter(found ->
                            error.condition().equals(Condition.TABLE_OR_VIEW_ALREADY_EXISTS) && !found.isView())
                    .orElseThrow(() -> error);
            CatalogTable.Storage storage = table.storage();
            boolean isSameFormat = clauses.format() == null
                    || List.of(storage.format(), storage.provider()).contains(clauses.format());
            String keys = String.join(", ", clauses.partitionColumns());
            if (!isSameFormat
                    || !(keys.isEmpty() || keys.equalsIgnoreCase(String.join(", ", storage.partitionColumns())))) {
                throw Condition.INVALID_OPTIONS.error(
                        "The write differs from the table %s, which has the format %s and the partition columns %s.",
                        table.name(), storage.provider(), storage.partitionColumns());
            }
            new TableWriting(frame, table.name().parts(), id).insert(false, true, clauses.options());
        }
    }

    /**
     * Inserts as SQL does. By name, the DataFrame must have every column that has no default.
     *
     * @param options those of this write, beside the table's own
     */
    void insert(boolean overwrite, boolean byName, Map<String, String> options) {
        run(context -> {
            Analyzer analyzer = session().analyzer(context);
            InsertTarget.Table target = new InsertTarget.Table(name, overwrite, List.of(), List.of(), byName);
            Relation rows = frame.query.asInput();
            View view = new Commands(session(), context).view(name);
            if (view instanceof View.Stored(CatalogTable table) && !table.isView()) {
                if (byName) {
                    requireAllColumns(table);
                }
                return session()
                        .insert(
                                List.of(once(analyzer.analyze(target, withOptions(table, options), rows), id)),
                                context.settings());
            }
            if (!options.isEmpty()) {
                throw Condition.UNSUPPORTED_FEATURE.error(
                        "A write to %s takes no options, since it is not a stored table.", String.join(".", name));
            }
            return session()
                    .insert(
                            analyzer.analyze(new Statement.Inserts(List.of(new Statement.Insert(target, rows, null)))),
                            context.settings());
        });
    }

    private void requireAllColumns(CatalogTable table) {
        Set<String> given = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        given.addAll(frame.query.names());
        for (CatalogColumn column : table.columns()) {
            if (column.defaultValue() == null && !given.contains(column.name())) {
                throw Condition.CANNOT_FIND_DATA.error(
                        "The DataFrame lacks the column %s of %s.", column.name(), table.name());
            }
        }
    }

    /** An option may not change how the rows are spelled, since they are read with the table's own. */
    private static CatalogTable withOptions(CatalogTable table, Map<String, String> options) {
        CatalogTable.Storage storage = table.storage();
        Map<String, String> all = new HashMap<>(storage.options());
        options.forEach((key, value) -> {
            boolean isSame = (key.equals("path") && storage.location() != null)
                    ? TableFiles.get().pathOf(value).equals(TableFiles.get().pathOf(storage.location()))
                    : value.equalsIgnoreCase(all.put(key, value));
            if (!isSame && storage.location() != null && !TableFiles.get().isWriteOption(key)) {
                throw Condition.INVALID_OPTIONS.error(
                        "The option %s differs from that of the table %s.", key, table.name());
            }
        });
        return table.with(storage.withOptions(all));
    }

    private void run(Function<BindContext, Object> work) {
        session()
                .withStackFor(
                        frame.query,
                        () -> Faults.named(() -> work.apply(session().context())));
    }

    private SessionState session() {
        return frame.session.state;
    }
}
