package dev.mullion.engine.local;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.KeyGroups;
import java.util.ArrayList;
import java.util.List;

/** Carries out the hash or range exchanges into one step, and decides how many instances that step gets. */
final class Repartition {
    /** An instance gets buckets until it has this many rows. */
    private static final int ROWS_PER_INSTANCE = Shuffle.LEAST_ROWS_TO_SPLIT;

    private Repartition() {}

    /** For each input, the part that each instance reads. */
    static List<List<Part>> run(
            List<Exchange> exchanges, List<List<Part>> producers, MemoryAccount memory, Workers workers) {
        List<Shuffle> shuffles = new ArrayList<>();
        for (int input = 0; input < exchanges.size(); input++) {
            shuffles.add(new Shuffle(producers.get(input), exchanges.get(input), memory, workers));
        }
        if (shuffles.stream().mapToLong(Shuffle::rows).sum() < Shuffle.LEAST_ROWS_TO_SPLIT) {
            return shuffles.stream().map(shuffle -> List.of(shuffle.whole())).toList();
        }
        shuffles.forEach(Shuffle::finish);
        List<Integer> starts = firstBuckets(shuffles);
        return shuffles.stream().map(shuffle -> shuffle.parts(starts)).toList();
    }

    /** The first bucket of each instance, and then the bucket after the last instance's. */
    private static List<Integer> firstBuckets(List<Shuffle> shuffles) {
        List<Integer> starts = new ArrayList<>(List.of(0));
        long rows = 0;
        for (int bucket = 0; bucket < KeyGroups.COUNT; bucket++) {
            for (Shuffle shuffle : shuffles) {
                rows += shuffle.rows(bucket);
            }
            if (rows >= ROWS_PER_INSTANCE || (bucket == KeyGroups.COUNT - 1 && rows > 0)) {
                starts.add(bucket + 1);
                rows = 0;
            }
        }
        return starts;
    }
}
