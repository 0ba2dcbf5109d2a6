package dev.mullion.planner.syntax;

import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code CREATE TABLE ... WITH (...)} declares.
 *
 * @param primaryKey empty if there is none
 * @param options in the order written; {@link #CONNECTOR} among them
 */
public record TableDefinition(
        String name,
        List<TableColumn> columns,
        @Nullable EventTime eventTime,
        List<Expr.Name> primaryKey,
        Map<String, Option> options,
        Position position) {
    public static final String CONNECTOR = "connector";

    /** The columns that the connector gives: physical ones and metadata. */
    public List<Stored> stored() {
        return columns.stream()
                .filter(Stored.class::isInstance)
                .map(Stored.class::cast)
                .toList();
    }

    /** A column that the connector holds, or one that is computed from those. */
    public sealed interface TableColumn {
        String name();

        @Nullable
        String comment();

        Position position();
    }

    /** {@code METADATA FROM key}. An INSERT leaves out a column that is virtual. */
    public record Metadata(String key, boolean isVirtual) {}

    /**
     * A column of the connector. A timestamp keeps {@code precision} digits of a second.
     *
     * @param metadata null for a physical column
     */
    public record Stored(
            Field field,
            int precision,
            @Nullable Metadata metadata,
            @Nullable String comment,
            Position position) implements TableColumn {
        public boolean isPhysical() {
            return metadata == null;
        }

        public boolean isVirtual() {
            return metadata != null && metadata.isVirtual();
        }

        @Override
        public String name() {
            return field.name();
        }
    }

    /** {@code name AS value}, where {@code text} is the value as it was written. */
    public record Computed(
            String name, Expr value, String text, @Nullable String comment, Position position) implements TableColumn {}

    /**
     * {@code WATERMARK FOR column AS watermark}.
     *
     * @param text the watermark as it was written
     */
    public record EventTime(Expr.Name column, Expr watermark, String text) {}

    public record Option(String value, Position position) {}
}
