package dev.mullion.connector.kafka.sql;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.kafka.read.Decoding;
import dev.mullion.connector.kafka.read.PartitionPiece;
import dev.mullion.connector.kafka.read.Reading;
import dev.mullion.connector.kafka.read.TopicSource;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.engine.source.StreamTable;
import dev.mullion.planner.catalog.DeadLetters;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a declared table, for one query. */
record TopicRows(
        Reading reading,
        RowLayout layout,
        boolean isUpserts,
        @Nullable DeadLetters letters,
        boolean isStream,
        int threads)
        implements StreamTable, ReadableTable {
    @Override
    public String description() {
        return reading.description();
    }

    @Override
    public StructType schema() {
        return isUpserts ? layout.schema().add("deleted", ScalarType.BOOLEAN) : layout.schema();
    }

    @Override
    public long estimatedRows() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean isEndless() {
        return reading.stop() == null;
    }

    @Override
    public Optional<DeadLetters> deadLetters() {
        return Optional.ofNullable(letters);
    }

    @Override
    public StreamSource stream(List<Integer> fields) {
        return new TopicSource(reading, decoding(fields), threads);
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        return PartitionPiece.cut(reading, decoding(fields));
    }

    private Decoding decoding(List<Integer> fields) {
        return new RowDecoder.Wanted(layout, List.copyOf(fields), isUpserts, letters != null);
    }
}
