package dev.mullion.engine.local;

import dev.mullion.columns.key.Buckets;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.engine.job.Exchange;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out the exchanges that say how many parts there will be. */
final class FixedParts {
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

    static List<Part> numbered(
            List<Part> producers, Exchange.Numbered exchange, Workers workers, MemoryAccount memory) {
        BatchStore store = memory.newStore();
        List<Splitter> splitters = producers.stream()
                .map(producer -> new Splitter(producer, exchange, store))
                .toList();
        workers.run(List.<Part>copyOf(splitters), batch -> true);
        List<BatchStore.Shelf> shelves = splitters.stream()
                .flatMap(splitter -> splitter.shelves.stream())
                .toList();
        AtomicInteger unread = new AtomicInteger(exchange.parts());
        return IntStream.range(0, exchange.parts())
                .<Part>mapToObj(part -> sink -> {
                    replay(shelves, part, sink);
                    if (unread.decrementAndGet() == 0) {
                        store.close();
                    }
                })
                .toList();
    }

    private static void replay(List<BatchStore.Shelf> shelves, int part, Part.Sink sink) {
        for (BatchStore.Shelf shelf : shelves) {
            Batch batch = shelf.take(part);
            if (batch != null && !sink.accept(batch)) {
                return;
            }
        }
    }

    /** Runs one producer, and shelves its rows by their parts. */
    private static final class Splitter implements Part {
        final List<BatchStore.Shelf> shelves = new ArrayList<>();

        private final Part producer;
        private final Exchange.Numbered exchange;
        private final BatchStore store;
        private final List<Batch> waiting = new ArrayList<>();
        private long rows;
        private long bytes;

        Splitter(Part producer, Exchange.Numbered exchange, BatchStore store) {
            this.producer = producer;
            this.exchange = exchange;
            this.store = store;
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
            shelves.add(store.put(split));
            waiting.clear();
            rows = 0;
            bytes = 0;
        }
    }
}
