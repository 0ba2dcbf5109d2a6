package dev.mullion.connector.jdbc.read;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.jdbc.database.Link;
import dev.mullion.connector.jdbc.dialect.Dialect;
import dev.mullion.engine.source.Piece;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT, which as a piece has a connection of its own.
 *
 * @param conditions all of which a row meets
 * @param limit 0 for all rows
 */
record Query(Origin origin, List<ReadColumn> columns, List<Sql> conditions, int limit) implements Piece {
    Query where(Sql condition) {
        return new Query(
                origin,
                columns,
                Stream.concat(conditions.stream(), Stream.of(condition)).toList(),
                limit);
    }

    @Override
    public BatchReader open(int batchSize) {
        Link link = origin.database().connect();
        try {
            // PostgreSQL streams only inside a transaction.
            link.connection().setAutoCommit(false);
            PreparedStatement statement = prepare(link);
            link.dialect().stream(statement, limit == 0 ? origin.fetchSize() : Math.min(limit, origin.fetchSize()));
            return read(link, statement, batchSize);
        } catch (SQLException failure) {
            link.close();
            throw origin.failure(failure);
        } catch (RuntimeException failure) {
            link.abandon();
            throw failure;
        }
    }

    private BatchReader read(Link link, PreparedStatement statement, int batchSize) throws SQLException {
        Canceller canceller = new Canceller(link, statement);
        ResultReader rows;
        try {
            rows = new ResultReader(this, canceller.run(statement::executeQuery), batchSize);
        } catch (SQLException | RuntimeException failure) {
            canceller.close();
            throw failure;
        }
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return canceller.<@Nullable Batch, RuntimeException>run(rows::next);
            }

            @Override
            public void close() {
                canceller.close();
                if (rows.hasEnded()) {
                    link.close();
                } else {
                    link.abandon();
                }
            }
        };
    }

    PreparedStatement prepare(Link link) throws SQLException {
        Dialect dialect = link.dialect();
        String items = columns.stream()
                .map(column -> dialect.selected(column.remote()))
                .collect(joining(", "));
        Sql where = Sql.join(" AND ", conditions);
        PreparedStatement statement = link.prepare(origin.source().select(columns.isEmpty() ? "1" : items)
                + (conditions.isEmpty() ? "" : " WHERE " + where.text())
                + (limit == 0 ? "" : dialect.limit(limit)));
        statement.setMaxRows(limit);
        int index = 0;
        for (Sql.Parameter parameter : where.parameters()) {
            dialect.bind(statement, ++index, parameter.column(), parameter.value());
        }
        return statement;
    }
}
