package dev.mullion.connector.jdbc.read;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.LookupTable;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A database's table or query, with the conditions and the limit that it has taken over. */
public final class JdbcTable implements ReadableTable {
    /** Asking would cost a query. It is more than most files of dimensions have, and few enough to broadcast. */
    private static final long GUESSED_ROWS = 1_000_000;

    private final Reading reading;
    private final @Nullable Translation condition;
    private final boolean hasAllConditions;
    private final int limit;

    /** How the options say to read a table. */
    public record Reading(
            Origin origin,
            List<ReadColumn> columns,
            Partitions partitions,
            Pushing pushing,
            LookupTable.Caching caching,
            int lookupRetries) {}

    /** What may be left to the database. */
    public record Pushing(boolean conditions, boolean limits) {}

    public JdbcTable(Reading reading) {
        this(reading, null, true, 0);
    }

    private JdbcTable(Reading reading, @Nullable Translation condition, boolean hasAllConditions, int limit) {
        this.reading = reading;
        this.condition = condition;
        this.hasAllConditions = hasAllConditions;
        this.limit = limit;
    }

    @Override
    public String description() {
        int queries = reading.partitions.conditions.size();
        return reading.origin.database() + " " + reading.origin.name()
                + (condition == null ? "" : " WHERE " + condition.sql().text())
                + (limit == 0 ? "" : " LIMIT " + limit)
                + (queries > 1 ? " in " + queries + " queries" : "");
    }

    @Override
    public StructType schema() {
        return new StructType(reading.columns.stream().map(ReadColumn::field).toList());
    }

    @Override
    public int paddedLength(int field) {
        ReadColumn column = reading.columns.get(field);
        return column.field().type() == ScalarType.STRING
                ? reading.origin
                        .database()
                        .dialect()
                        .paddedLength(column.remote().reported())
                : 0;
    }

    @Override
    public long estimatedRows() {
        return GUESSED_ROWS;
    }

    @Override
    public JdbcTable keepingRows(Map<Column, Integer> fields, List<Expression> conditions) {
        Translation translated = reading.pushing.conditions
                ? filters(fields).translate(conditions).orElse(null)
                : null;
        return new JdbcTable(reading, translated, translated == null ? conditions.isEmpty() : translated.isExact(), 0);
    }

    @Override
    public Table keepingFirst(long rows) {
        return reading.pushing.limits && hasAllConditions && rows <= Integer.MAX_VALUE
                ? new JdbcTable(reading, condition, true, (int) rows)
                : this;
    }

    @Override
    public Optional<Table> forLookups() {
        return Optional.of(new JdbcLookup(this));
    }

    /** The same rows as a stream that ends. */
    public Table asStream() {
        return new JdbcStream(this);
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        Query whole = query(fields);
        List<Sql> partitions = reading.partitions.conditions;
        return partitions.isEmpty()
                ? List.of(whole)
                : partitions.stream().<Piece>map(whole::where).toList();
    }

    Reading reading() {
        return reading;
    }

    Query query(List<Integer> fields) {
        return new Query(
                reading.origin,
                fields.stream().map(reading.columns::get).toList(),
                condition == null ? List.of() : List.of(condition.sql()),
                limit);
    }

    Filters filters(Map<Column, Integer> fields) {
        return new Filters(
                column -> reading.columns.get(requireNonNull(fields.get(column))), reading.origin.database());
    }
}
