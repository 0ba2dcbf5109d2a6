package dev.mullion.connector.builtin;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.RangePiece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.engine.source.StreamTable;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A datagen table as one query reads it. */
record GeneratedRows(String name, StructType schema, List<Generator> generators, long rows, long rate, boolean isStream)
        implements ReadableTable, StreamTable {
    /** The number of rows that never ends. */
    static final long ENDLESS = Long.MAX_VALUE;

    @Override
    public String description() {
        return "datagen " + name;
    }

    /** An endless table counts as large, with room for the arithmetic of estimates. */
    @Override
    public long estimatedRows() {
        return Math.min(rows, 1L << 40);
    }

    @Override
    public boolean isEndless() {
        return rows == ENDLESS;
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        if (rate != Pace.UNLIMITED) {
            return List.of(span(fields, 0, rows));
        }
        return RangePiece.cut(0, 1, rows).stream()
                .map(RangePiece.class::cast)
                .<Piece>map(range -> span(fields, range.first(), range.count()))
                .toList();
    }

    @Override
    public StreamSource stream(List<Integer> fields) {
        List<Generator> columns = span(fields, 0, rows).columns();
        long all = rows;
        long pace = rate;
        return output -> {
            long given = Math.min(output.resume().rows(), all);
            Span rest = new Span(columns, given, all - given, pace);
            try (BatchReader reader = rest.open(output.batchSize(), output.clock())) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    output.emit(batch);
                }
            }
        };
    }

    private Span span(List<Integer> fields, long first, long count) {
        return new Span(fields.stream().map(generators::get).toList(), first, count, rate);
    }

    private record Span(List<Generator> columns, long first, long count, long rate) implements Piece {
        @Override
        public BatchReader open(int batchSize) {
            return open(batchSize, Clock.system());
        }

        BatchReader open(int batchSize, Clock clock) {
            Pace pace = new Pace(clock, rate);
            return new BatchReader() {
                private long done;

                @Override
                public @Nullable Batch next() {
                    if (done == count) {
                        return null;
                    }
                    try {
                        int size = (int) Math.min(Math.min(batchSize, count - done), pace.await(done));
                        done += size;
                        return generate(first + done - size, size, clock.millis());
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                        throw new CancellationException("the job's thread was interrupted");
                    }
                }

                @Override
                public void close() {
                    pace.close();
                }
            };
        }

        private Batch generate(long from, int size, long millis) {
            return new Batch(
                    size,
                    columns.stream()
                            .map(column -> column.generate(from, size, millis))
                            .toArray(Vector[]::new));
        }
    }
}
