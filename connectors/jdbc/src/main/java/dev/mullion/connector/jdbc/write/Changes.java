package dev.mullion.connector.jdbc.write;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BoxedRows;
import dev.mullion.connector.jdbc.database.Link;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changes to a table that wait to be sent. Of those to one key only the last counts, so sending them twice does no harm. */
final class Changes {
    private static final int ROWS_PER_BATCH = 1000;

    private record Change(List<@Nullable Object> row, boolean isAdded) {}

    private final SinkTable table;
    private final List<Integer> key;
    private final List<Integer> others;
    private final List<DataType> types;
    private final Map<Object, Change> waiting = new LinkedHashMap<>();
    private @Nullable Columns columns;

    Changes(SinkTable table) {
        this.table = table;
        key = table.primaryKey();
        types = table.schema().types();
        others = IntStream.range(0, types.size())
                .boxed()
                .filter(position -> !key.contains(position))
                .toList();
    }

    void add(Batch rows, boolean[] added) {
        for (int row = 0; row < rows.size(); row++) {
            List<@Nullable Object> values = BoxedRows.get(rows, row, types);
            Object identity = key.isEmpty() ? waiting.size() : BoxedRows.key(values, key);
            // The database may take two keys for one, and then the later change must come later.
            waiting.remove(identity);
            waiting.put(identity, new Change(values, added[row]));
        }
    }

    int size() {
        return waiting.size();
    }

    void clear() {
        waiting.clear();
    }

    /** Deletes first, which frees any other unique values for the rows that are added. */
    void send(Link link) throws SQLException {
        if (columns == null) {
            columns = Columns.of(table.schema(), link.tableName(table.name()), table.database(), link);
        }
        Columns keys = columns.at(key);
        String where = " WHERE " + keys.equalities(" AND ");
        run(link, "DELETE FROM " + columns.table().sql() + where, keys, rows(false, key));
        List<Integer> all = IntStream.range(0, types.size()).boxed().toList();
        Optional<String> onConflict = key.isEmpty()
                ? Optional.of("")
                : link.dialect().onConflict(keys.remote(), columns.at(others).remote());
        if (onConflict.isPresent()) {
            for (List<List<@Nullable Object>> distinct : withoutLookalikes(rows(true, all))) {
                run(link, columns.insert() + onConflict.get(), columns, distinct);
            }
            return;
        }
        // In standard SQL: update each row, and insert those that were not there.
        List<Integer> set = others.isEmpty() ? key : others;
        List<Integer> order = Stream.concat(set.stream(), key.stream()).toList();
        String update =
                "UPDATE " + columns.table().sql() + " SET " + columns.at(set).equalities(", ") + where;
        List<List<@Nullable Object>> missing = new ArrayList<>();
        try (RowStatement statement = new RowStatement(link, update, columns.at(order), 1)) {
            for (List<@Nullable Object> row : rows(true, all)) {
                if (statement.run(BoxedRows.pick(row, order)) == 0) {
                    missing.add(row);
                }
            }
        }
        run(link, columns.insert(), columns, missing);
    }

    /** Cuts the rows where the database may take a key for an earlier one, since PostgreSQL refuses both in one statement. */
    private List<List<List<@Nullable Object>>> withoutLookalikes(List<List<@Nullable Object>> rows) {
        if (key.stream().noneMatch(position -> types.get(position) == ScalarType.STRING)) {
            return List.of(rows);
        }
        List<List<List<@Nullable Object>>> runs = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        int start = 0;
        for (int row = 0; row < rows.size(); row++) {
            String look = BoxedRows.pick(rows.get(row), key).stream()
                    .map(value -> String.valueOf(value).stripTrailing().toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining("\0"));
            if (seen.contains(look)) {
                runs.add(rows.subList(start, row));
                start = row;
                seen = new HashSet<>();
            }
            seen.add(look);
        }
        runs.add(rows.subList(start, rows.size()));
        return runs;
    }

    private List<List<@Nullable Object>> rows(boolean isAdded, List<Integer> positions) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Change change : waiting.values()) {
            if (change.isAdded == isAdded) {
                rows.add(BoxedRows.pick(change.row, positions));
            }
        }
        return rows;
    }

    private static void run(Link link, String sql, Columns columns, List<List<@Nullable Object>> rows)
            throws SQLException {
        if (rows.isEmpty()) {
            return;
        }
        try (RowStatement statement = new RowStatement(link, sql, columns, ROWS_PER_BATCH)) {
            for (List<@Nullable Object> row : rows) {
                statement.add(row);
            }
            statement.send();
        }
    }
}
