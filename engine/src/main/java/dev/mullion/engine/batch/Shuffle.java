package dev.mullion.engine.batch;

import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.join.JoinSpec;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.spill.Scatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one input, stored and split into buckets, as a hash or range exchange needs. */
final class Shuffle {
    /** What one part has produced. Only that part's thread writes to it. */
    private final class Written {
        final BatchList unsplit = unsplitStore.newList();

        @Nullable
        Scatter split;

        /** Takes over the rows that are not split yet. */
        Scatter split(Scatter.Partitioner partitioner, Part.Sink asking) {
            if (split == null) {
                Scatter scatter = new Scatter(memory, splitStore, KeyGroups.COUNT, partitioner);
                unsplit.drain().forEach(batch -> {
                    asking.checkWanted();
                    scatter.add(batch);
                });
                split = scatter;
            }
            return split;
        }
    }

    private final MemoryAccount memory;
    private final Workers workers;
    private final BatchStore unsplitStore;
    private final BatchStore splitStore;
    private final List<Written> written = new ArrayList<>();
    private final AtomicLong rows = new AtomicLong();
    private final Exchange exchange;
    private final @Nullable RangeSample sample;
    private List<Scatter> scatters = List.of();

    /** Runs the parts. Rows are split by key as they come, once they are many; ranges are known only at the end. */
    Shuffle(List<Part> parts, Exchange exchange, MemoryAccount memory, Workers workers) {
        this.exchange = exchange;
        this.memory = memory;
        this.workers = workers;
        unsplitStore = memory.newStore();
        splitStore = memory.newStore();
        sample = exchange instanceof Exchange.Range range ? new RangeSample(range) : null;
        List<Part> writers = new ArrayList<>();
        for (Part part : parts) {
            int number = written.size();
            written.add(new Written());
            writers.add(sink -> write(part, number, sink));
        }
        workers.run(writers, batch -> true);
    }

    long rows() {
        return rows.get();
    }

    /** All the rows in order, if they are too few to have been split. */
    Part whole() {
        return sink -> {
            try (unsplitStore;
                    splitStore) {
                Part.reading(written.stream().map(own -> own.unsplit.drain())).run(sink);
            }
        };
    }

    /** Splits the remaining rows. */
    void finish() {
        Scatter.Partitioner partitioner = sample == null ? this::keyGroups : sample.partitioner();
        workers.run(
                written.stream()
                        .<Part>map(own -> sink -> own.split(partitioner, sink).flush())
                        .toList(),
                batch -> true);
        scatters =
                written.stream().map(own -> Objects.requireNonNull(own.split)).toList();
        written.clear();
        unsplitStore.close();
    }

    long[] bucketRows() {
        return sample != null
                ? sample.bucketRows(rows())
                : IntStream.range(0, KeyGroups.COUNT)
                        .mapToLong(bucket -> scatters.stream()
                                .mapToLong(own -> own.bucket(bucket).rows())
                                .sum())
                        .toArray();
    }

    /** A part for each share, as the step's input {@code input}. The last to end frees the store. */
    List<Part> parts(List<Share> shares, int input, @Nullable JoinSpec join) {
        List<Part> parts = Part.sharing(
                shares.stream()
                        .<Part>map(share -> sink ->
                                Part.reading(readers(share, input, join)).run(sink))
                        .toList(),
                splitStore::close);
        return IntStream.range(0, parts.size())
                .mapToObj(i ->
                        shares.get(i).kind() == Share.Kind.REPEATS ? new Share.Repeats(parts.get(i)) : parts.get(i))
                .toList();
    }

    private Stream<BatchReader> readers(Share share, int input, @Nullable JoinSpec join) {
        return IntStream.range(share.from(), share.to())
                .boxed()
                .flatMap(bucket -> IntStream.range(0, scatters.size())
                        .filter(part -> share.takes(input, part))
                        .mapToObj(part -> scatters.get(part).bucket(bucket)))
                .map(bucket -> share.choose(share.isOnlyReader(input) ? bucket.drain() : bucket.read(), input, join));
    }

    private void write(Part part, int number, Part.Sink sink) {
        Written own = written.get(number);
        part.run(sink.behind(batch -> {
            boolean areMany = Shares.areWorthSplitting(rows.addAndGet(batch.size()));
            if (sample != null) {
                sample.add(number, own.unsplit.rows(), batch);
            }
            if (areMany && sample == null) {
                own.split(this::keyGroups, sink).add(batch);
            } else {
                own.unsplit.add(batch);
            }
            return true;
        }));
        if (own.split != null) {
            own.split.flush();
        }
    }

    private int[] keyGroups(Batch batch) {
        return ((Exchange.Hash) exchange).keyGroups(batch);
    }
}
