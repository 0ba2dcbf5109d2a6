package dev.mullion.connector.jdbc.write;

import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.connector.jdbc.database.Link;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.sink.StagedWrite;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.planner.catalog.SaveMode;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;

/**
 * A write under one of Spark's save modes. All rows go through one connection, since only one transaction can take
 * effect as a whole.
 *
 * @param truncates whether an overwrite keeps the table and replaces its rows
 * @param isolation one of the levels of {@link Connection}, or {@link Connection#TRANSACTION_NONE} for the database's own
 */
public record SavedTable(
        Database database,
        String name,
        NewTable definition,
        SaveMode mode,
        boolean truncates,
        int batchSize,
        int isolation)
        implements WritableTable, Serializable {
    public SavedTable {
        Columns.requireStorable(definition.schema(), database);
    }

    @Override
    public String description() {
        return database + " " + name;
    }

    @Override
    public boolean isIgnored() {
        if (mode != SaveMode.IGNORE) {
            return false;
        }
        try (Link link = database.connect()) {
            return link.exists(link.tableName(name));
        } catch (SQLException failure) {
            throw failure(failure);
        }
    }

    @Override
    public Accepts accepts() {
        return Accepts.APPENDS;
    }

    @Override
    public List<Stage> stages(Input input) {
        StagedWrite.requireEnd(input);
        return List.of(new Stage("save", Exchange.GATHER, context -> new SaveOperator(this)));
    }

    MullionException failure(SQLException failure) {
        return database.failure("write " + name, failure);
    }
}
