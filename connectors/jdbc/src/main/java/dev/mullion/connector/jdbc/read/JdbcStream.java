package dev.mullion.connector.jdbc.read;

import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.engine.source.StreamTable;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.Table;
import java.util.List;
import java.util.Map;

/** A database's table as a stream: the rows that it has when the job starts. */
record JdbcStream(JdbcTable table) implements StreamTable {
    @Override
    public String description() {
        return table.description();
    }

    @Override
    public StructType schema() {
        return table.schema();
    }

    @Override
    public long estimatedRows() {
        return table.estimatedRows();
    }

    @Override
    public boolean isEndless() {
        return false;
    }

    @Override
    public Table keepingRows(Map<Column, Integer> fields, List<Expression> conditions) {
        return new JdbcStream(table.keepingRows(fields, conditions));
    }

    @Override
    public StreamSource stream(List<Integer> fields) {
        List<Piece> pieces = table.pieces(fields, List.of());
        return output -> output.read(pieces);
    }
}
