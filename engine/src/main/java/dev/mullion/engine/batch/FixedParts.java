package dev.mullion.engine.batch;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.engine.job.Exchange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out the exchanges that say how many parts there will be. */
public final class FixedParts {
    /** Rows are split this many at a time, or fewer if they are wide, so that each part gets batches of a useful size. */
    private static final int ROWS_PER_SPLIT = 1 << 16;

    private static final long BYTES_PER_SPLIT = 4 << 20;

    private FixedParts() {}

    static List<Part> coalesced(List<Part> parts, int most, Workers workers) {
        int count = Math.min(most, parts.size());
        List<Part> joined = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            List<Part> run = parts.subList((int) (i * parts.size() / count), (int) ((i + 1) * parts.size() / count));
            joined.add(sink -> workers.run(run, sink));
        }
        return joined;
    }

    /** Which of the {@link #coalesced} parts gets the rows of this one. */
    public static int runOf(int part, int parts, int most) {
        return (int) (((part + 1L) * Math.min(most, parts) - 1) / parts);
    }

    /** Runs the producer, and hands over its rows as a batch, or null, for each part. It gives no rows itself. */
    public static Part splitting(Part producer, Exchange.Numbered exchange, Consumer<@Nullable Batch[]> splits) {
        return new Splitter(producer, exchange, splits);
    }

    static List<Part> numbered(
            List<Part> producers, Exchange.Numbered exchange, Workers workers, MemoryAccount memory) {
        BatchStore store = memory.newStore();
        List<List<BatchStore.Shelf>> ofProducers = new ArrayList<>();
        List<Part> splitters = new ArrayList<>();
        for (Part producer : producers) {
            List<BatchStore.Shelf> own = new ArrayList<>();
            ofProducers.add(own);
            splitters.add(splitting(producer, exchange, split -> own.add(store.put(split))));
        }
        workers.run(splitters, batch -> true);
        List<BatchStore.Shelf> shelves =
                ofProducers.stream().flatMap(List::stream).toList();
        return Part.sharing(
                IntStream.range(0, exchange.parts())
                        .<Part>mapToObj(part -> sink -> replay(shelves, part, sink))
                        .toList(),
                store::close);
    }

    private static void replay(List<BatchStore.Shelf> shelves, int part, Part.Sink sink) {
        for (BatchStore.Shelf shelf : shelves) {
            Batch batch = shelf.take(part);
            if (batch != null && !sink.accept(batch)) {
                return;
            }
        }
    }

    private static final class Splitter implements Part {
        private final Part producer;
        private final Exchange.Numbered exchange;
        private final Consumer<@Nullable Batch[]> splits;
        private final List<Batch> waiting = new ArrayList<>();
        private long rows;
        private long bytes;

        Splitter(Part producer, Exchange.Numbered exchange, Consumer<@Nullable Batch[]> splits) {
            this.producer = producer;
            this.exchange = exchange;
            this.splits = splits;
        }

        @Override
        public void run(Sink sink) {
            producer.run(sink.behind(batch -> {
                waiting.add(batch);
                rows += batch.size();
                bytes += BatchSizes.flat(batch);
                if (rows >= ROWS_PER_SPLIT || bytes >= BYTES_PER_SPLIT) {
                    split();
                }
                return true;
            }));
            if (rows > 0) {
                split();
            }
        }

        private void split() {
            Batch batch = Batch.concat(waiting);
            int[] parts = ((IntVector) batch.column(exchange.column()).flatten()).values();
            Buckets buckets = Buckets.of(parts, batch.size(), exchange.parts());
            @Nullable Batch[] split = new Batch[exchange.parts()];
            for (int part = 0; part < split.length; part++) {
                if (buckets.size(part) > 0) {
                    split[part] = batch.take(buckets.rows(), buckets.starts()[part], buckets.size(part));
                }
            }
            splits.accept(split);
            waiting.clear();
            rows = 0;
            bytes = 0;
        }
    }
}
