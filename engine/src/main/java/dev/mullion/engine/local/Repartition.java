package dev.mullion.engine.local;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.KeyGroups;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** Carries out the hash or range exchanges into one step, and decides how many instances that step gets. */
final class Repartition {
    /** An instance gets buckets until it has this many rows. Fewer rows in all are not split. */
    private static final int ROWS_PER_INSTANCE = 1 << 15;

    private Repartition() {}

    /** For each input, the part that each instance reads. */
    static List<List<Part>> run(List<Exchange> exchanges, List<List<Part>> producers, Workers workers) {
        List<Shuffle> shuffles = new ArrayList<>();
        for (int input = 0; input < exchanges.size(); input++) {
            Shuffle.Partitioner early = exchanges.get(input) instanceof Exchange.Hash hash ? byKey(hash) : null;
            shuffles.add(new Shuffle(producers.get(input), early, workers));
        }
        if (shuffles.stream().mapToLong(Shuffle::rows).sum() < ROWS_PER_INSTANCE) {
            return shuffles.stream()
                    .map(shuffle -> List.of(Part.draining(new ArrayDeque<>(shuffle.unsplit()))))
                    .toList();
        }
        List<List<Queue<Batch>>> buckets = new ArrayList<>();
        for (int input = 0; input < exchanges.size(); input++) {
            Shuffle shuffle = shuffles.get(input);
            buckets.add(shuffle.finish(
                    exchanges.get(input) instanceof Exchange.Range range
                            ? new RangePartitioner(range, shuffle.unsplit(), shuffle.rows())
                            : byKey((Exchange.Hash) exchanges.get(input))));
        }
        return assign(buckets);
    }

    private static Shuffle.Partitioner byKey(Exchange.Hash hash) {
        return batch -> KeyGroups.of(batch.select(hash.keys()));
    }

    private static List<List<Part>> assign(List<List<Queue<Batch>>> buckets) {
        List<List<Part>> parts = new ArrayList<>();
        buckets.forEach(input -> parts.add(new ArrayList<>()));
        int first = 0;
        long rows = 0;
        for (int bucket = 0; bucket < KeyGroups.COUNT; bucket++) {
            for (List<Queue<Batch>> input : buckets) {
                rows += input.get(bucket).stream().mapToLong(Batch::size).sum();
            }
            if (rows >= ROWS_PER_INSTANCE || (bucket == KeyGroups.COUNT - 1 && rows > 0)) {
                for (int input = 0; input < buckets.size(); input++) {
                    Queue<Batch> batches = new ArrayDeque<>();
                    buckets.get(input).subList(first, bucket + 1).forEach(batches::addAll);
                    parts.get(input).add(Part.draining(batches));
                }
                first = bucket + 1;
                rows = 0;
            }
        }
        return parts;
    }
}
