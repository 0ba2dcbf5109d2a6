package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_TABLE_DEFINITION;

import dev.mullion.columns.error.MullionException;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.MetadataField;
import dev.mullion.planner.syntax.TableDefinition.Stored;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Matches the METADATA columns of a table with what its connector has. */
record MetadataColumns(ConnectorTable table, Environment environment) {
    void check(List<Stored> columns) {
        Set<MetadataField> used = new HashSet<>();
        for (Stored column : columns) {
            MetadataField field = fieldOf(column);
            if (!used.add(field)) {
                throw INVALID_TABLE_DEFINITION
                        .error("Two columns hold the metadata '%s'.", field.key())
                        .at(column.position())
                        .hint("A computed column can repeat one.");
            }
            try {
                environment.cast(
                        Column.fresh(field.key(), field.type(), true),
                        column.field().type());
            } catch (MullionException mismatch) {
                throw mismatch.at(column.position());
            }
        }
    }

    /** The table with these columns after its physical ones. */
    ConnectorTable addedTo(List<Stored> columns) {
        return columns.isEmpty()
                ? table
                : table.withMetadata(columns.stream().map(this::fieldOf).toList());
    }

    MetadataField writableFieldOf(Stored column) {
        MetadataField field = fieldOf(column);
        if (!field.isWritable()) {
            throw INVALID_TABLE_DEFINITION
                    .error(
                            "The metadata '%s' of the column %s cannot be written.",
                            field.key(), Quoting.name(column.name()))
                    .hint("Declare the column as METADATA VIRTUAL.");
        }
        return field;
    }

    private MetadataField fieldOf(Stored column) {
        String key = Objects.requireNonNull(column.metadata()).key();
        List<String> keys = table.metadata().stream().map(MetadataField::key).toList();
        if (!keys.contains(key)) {
            throw INVALID_TABLE_DEFINITION
                    .error("The connector has no metadata '%s'.", key)
                    .at(column.position())
                    .hint(keys.isEmpty() ? "It has none." : "It has: " + String.join(", ", keys) + ".");
        }
        return table.metadata().get(keys.indexOf(key));
    }
}
