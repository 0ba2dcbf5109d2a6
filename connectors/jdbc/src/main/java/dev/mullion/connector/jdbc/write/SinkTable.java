package dev.mullion.connector.jdbc.write;

import dev.mullion.columns.type.StructType;
import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sink.UpsertOperator;
import dev.mullion.engine.sink.WritableTable;
import java.io.Serializable;
import java.util.List;

/**
 * A table of Flink's {@code CREATE TABLE} as a sink. With a key, each row replaces the one that has its key.
 *
 * @param name the database's
 */
public record SinkTable(Database database, String name, StructType schema, List<Integer> primaryKey, Flushing flushing)
        implements WritableTable, Serializable {
    /**
     * When the rows of a stream are committed.
     *
     * @param maxRows 0 for any number
     * @param intervalMillis how long a row may wait while others keep coming; 0 for any time
     */
    public record Flushing(int maxRows, long intervalMillis, int retries) implements Serializable {}

    public SinkTable {
        Columns.requireStorable(schema, database);
    }

    @Override
    public String description() {
        return database + " " + name;
    }

    @Override
    public Accepts accepts() {
        return Accepts.UPSERTS;
    }

    @Override
    public List<Stage> stages(Input input) {
        Stage sink = new Stage("jdbc", Exchange.GATHER, context -> new FlushingOperator(this, input, context.clock()));
        OperatorFactory upserts = UpsertOperator.factory(
                schema.types(), primaryKey, database.settings().stateTtl());
        return input.updates() ? List.of(new Stage("upsert", Exchange.GATHER, upserts), sink) : List.of(sink);
    }
}
