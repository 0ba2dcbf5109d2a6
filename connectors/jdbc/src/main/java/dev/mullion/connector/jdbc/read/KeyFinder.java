package dev.mullion.connector.jdbc.read;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.connector.jdbc.database.LastingLink;
import dev.mullion.engine.source.LookupTable;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Fetches the rows of many keys in one query. Each query commits by itself, so it sees the table as it is now. */
final class KeyFinder implements LookupTable.Finder {
    private final Query query;
    private final List<Operand> operands;
    private final LastingLink link;

    KeyFinder(Query query, List<Operand> operands, int retries) {
        this.query = query;
        this.operands = operands;
        link = new LastingLink(query.origin().database().forLookups(), retries);
    }

    /** A timestamp may take two parameters. */
    @Override
    public int maxKeys() {
        return Math.max(1, Filters.MAX_PARAMETERS / 2 / Math.max(1, operands.size()));
    }

    @Override
    public List<Batch> find(Batch keys) {
        List<List<Object>> wanted = IntStream.range(0, keys.size())
                .mapToObj(row -> IntStream.range(0, operands.size())
                        .mapToObj(key -> requireNonNull(Values.get(
                                keys.column(key), row, operands.get(key).type())))
                        .toList())
                .filter(values -> IntStream.range(0, values.size())
                        .noneMatch(key -> operands.get(key).excludes(values.get(key))))
                .toList();
        if (wanted.isEmpty()) {
            return List.of();
        }
        // A key that cannot be sent is looked for among all rows.
        Query keyed = condition(wanted).map(found -> query.where(found.sql())).orElse(query);
        List<Batch> batches = new ArrayList<>();
        link.run("read " + query.origin().name(), open -> {
            batches.clear();
            open.connection().setAutoCommit(true);
            try (PreparedStatement statement = keyed.prepare(open);
                    ResultSet rows = statement.executeQuery()) {
                new ResultReader(keyed, rows, Origin.USUAL_FETCH_SIZE).forEach(batches::add);
            }
        });
        return batches;
    }

    private Optional<Translation> condition(List<List<Object>> keys) {
        if (operands.size() == 1) {
            return operands.getFirst().among(keys.stream().map(List::getFirst).toList());
        }
        return Translation.anyOf(keys.stream()
                .map(values -> Translation.allOf(IntStream.range(0, values.size())
                        .mapToObj(key -> operands.get(key).compare("=", values.get(key)))
                        .toList()))
                .toList());
    }

    @Override
    public void close() {
        link.close();
    }
}
