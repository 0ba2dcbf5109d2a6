package dev.mullion.command;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The changes to a table's columns that leave its files as they are. */
record ColumnChanges(Commands commands, CatalogTable table) {
    /** The rows that are there read NULL in the new columns. */
    CatalogTable add(List<CatalogColumn> added) {
        CatalogTable.Storage storage = table.storage();
        if (added.stream().anyMatch(column -> !column.nullable() || column.defaultValue() != null)) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "An added column is NULL in the rows that are there, so it takes neither NOT NULL nor DEFAULT.");
        }
        if (storage.location() == null
                || (storage.format().equals("csv")
                        && !"permissive".equalsIgnoreCase(storage.options().get("mode")))) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "Adding columns to a %s table is not supported, since its rows would be malformed.",
                            storage.format())
                    .hint("Write CREATE OR REPLACE TABLE ... AS SELECT.");
        }
        int stored = table.columns().size() - storage.partitionColumns().size();
        List<CatalogColumn> columns = new ArrayList<>(table.columns());
        columns.addAll(stored, added);
        commands.requireDistinct(columns.stream().map(CatalogColumn::name).toList(), "The table " + table.name());
        Map<String, String> options = new TreeMap<>(storage.options());
        if (storage.format().equals(CatalogTable.HIVE_TEXT)) {
            options.putIfAbsent(CatalogTable.REQUIRED_COLUMNS, String.valueOf(stored));
        }
        return table.withColumns(columns).with(storage.withOptions(options));
    }

    CatalogTable apply(List<Command.ColumnChange> changes) {
        List<CatalogColumn> columns = new ArrayList<>(table.columns());
        for (Command.ColumnChange change : changes) {
            int index = IntStream.range(0, columns.size())
                    .filter(at -> commands.same(columns.get(at).name(), change.column()))
                    .findFirst()
                    .orElseThrow(() -> new Condition("UNRESOLVED_COLUMN.WITHOUT_SUGGESTION", "42703")
                            .error("The table %s has no column %s.", table.name(), change.column()));
            CatalogColumn old = columns.get(index);
            columns.set(
                    index,
                    switch (change) {
                        case Command.ColumnComment comment -> old.withComment(comment.comment());
                        case Command.ColumnDefault usual -> old.withDefault(usual.sql());
                        case Command.ColumnShape shape -> unchanged(old, shape.wanted());
                    });
        }
        return table.withColumns(columns);
    }

    /** The files hold a column under its name and type, so both stay. */
    private CatalogColumn unchanged(CatalogColumn old, CatalogColumn wanted) {
        if (!commands.same(old.name(), wanted.name())
                || !old.typeName().equals(wanted.typeName())
                || (old.nullable() && !wanted.nullable())) {
            throw new Condition("NOT_SUPPORTED_CHANGE_COLUMN", "0A000")
                    .error(
                            "The column %s of %s cannot change its name or type, or become NOT NULL.",
                            old.name(), table.name())
                    .hint("Write CREATE OR REPLACE TABLE ... AS SELECT.");
        }
        return old;
    }
}
