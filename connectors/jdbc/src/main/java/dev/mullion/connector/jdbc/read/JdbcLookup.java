package dev.mullion.connector.jdbc.read;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.LookupTable;
import dev.mullion.engine.source.Piece;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.Table;
import java.util.List;
import java.util.Map;

/** A database's table in which a stream looks up its keys. */
record JdbcLookup(JdbcTable table) implements LookupTable {
    @Override
    public String description() {
        return "by key " + table.description();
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
    public Table keepingRows(Map<Column, Integer> fields, List<Expression> conditions) {
        return new JdbcLookup(table.keepingRows(fields, conditions));
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        return table.pieces(fields, ranges);
    }

    @Override
    public Caching caching() {
        return table.reading().caching();
    }

    @Override
    public boolean canSearchBy(Map<Column, Integer> fields, Expression key) {
        return table.filters(fields).operand(key).filter(Operand::isSearchable).isPresent();
    }

    @Override
    public Finder.Factory finder(Map<Column, Integer> fields, List<Integer> wanted, List<Expression> keys) {
        Filters filters = table.filters(fields);
        List<Operand> operands =
                keys.stream().map(key -> filters.operand(key).orElseThrow()).toList();
        Query query = table.query(wanted);
        int retries = table.reading().lookupRetries();
        return () -> new KeyFinder(query, operands, retries);
    }
}
