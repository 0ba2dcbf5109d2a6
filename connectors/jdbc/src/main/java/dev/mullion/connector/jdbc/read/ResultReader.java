package dev.mullion.connector.jdbc.read;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.connector.jdbc.dialect.Getter;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.time.TimeException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the result of a query into batches. It closes nothing. */
final class ResultReader implements BatchReader {
    private final Query query;
    private final ResultSet rows;
    private final int batchSize;
    private final Getter[] getters;
    private final List<Column> fetched = new ArrayList<>();
    private final List<Evaluator> casts = new ArrayList<>();
    private boolean hasEnded;

    ResultReader(Query query, ResultSet rows, int batchSize) {
        this.query = query;
        this.rows = rows;
        this.batchSize = batchSize;
        Database database = query.origin().database();
        BindContext strict = database.strictContext();
        getters = new Getter[query.columns().size()];
        for (ReadColumn column : query.columns()) {
            getters[fetched.size()] = database.dialect().getter(column.remote(), column.fetchedAs());
            Column values = Column.fresh(column.field().name(), column.fetchedAs(), true);
            fetched.add(values);
            try {
                casts.add(new Evaluator(
                        List.of(Casts.explicit(values, column.field().type(), strict)),
                        List.of(values),
                        new UnparsedValues()));
            } catch (MullionException impossible) {
                throw failure(fetched.size() - 1, impossible);
            }
        }
    }

    boolean hasEnded() {
        return hasEnded;
    }

    @Override
    public @Nullable Batch next() {
        List<List<@Nullable Object>> values = new ArrayList<>();
        fetched.forEach(column -> values.add(new ArrayList<>()));
        int size = 0;
        for (; size < batchSize && advance(); size++) {
            for (int index = 0; index < getters.length; index++) {
                try {
                    values.get(index).add(getters[index].getOrNull(rows, index + 1));
                } catch (SQLException | ArithmeticException | DateTimeException | TimeException unreadable) {
                    throw failure(index, unreadable);
                }
            }
        }
        if (size == 0) {
            return null;
        }
        Vector[] columns = new Vector[getters.length];
        for (int index = 0; index < columns.length; index++) {
            Batch column = new Batch(size, Values.toVector(fetched.get(index).type(), values.get(index)));
            try {
                columns[index] = casts.get(index).evaluate(column).column(0);
            } catch (MullionException unfit) {
                throw failure(index, unfit);
            }
        }
        return new Batch(size, columns);
    }

    private boolean advance() {
        try {
            hasEnded = hasEnded || !rows.next();
            return !hasEnded;
        } catch (SQLException failure) {
            throw query.origin().failure(failure);
        }
    }

    private MullionException failure(int index, Exception cause) {
        Field field = query.columns().get(index).field();
        return query.origin()
                .database()
                .failure(
                        "read the column %s of %s as %s"
                                .formatted(
                                        field.name(),
                                        query.origin().name(),
                                        field.type().sql()),
                        cause)
                .hint("Declare another type, such as STRING, in customSchema or CREATE TABLE.");
    }
}
