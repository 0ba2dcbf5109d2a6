package dev.mullion.engine.batch;

import dev.mullion.engine.job.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Carries out the hash or range exchanges into one step. */
final class Repartition {
    private Repartition() {}

    /** For each input, the part that each instance reads. */
    static List<List<Part>> run(Node.Apply step, List<List<Part>> producers, Environment environment, Workers workers) {
        List<Shuffle> shuffles = new ArrayList<>();
        for (int input = 0; input < producers.size(); input++) {
            shuffles.add(new Shuffle(
                    producers.get(input), step.inputs().get(input).exchange(), environment.memory(), workers));
        }
        if (!Shares.areWorthSplitting(shuffles.stream().mapToLong(Shuffle::rows).sum())) {
            return shuffles.stream().map(shuffle -> List.of(shuffle.whole())).toList();
        }
        shuffles.forEach(Shuffle::finish);
        List<Share> shares = Shares.of(
                shuffles.stream().map(Shuffle::bucketRows).toList(),
                producers.getFirst().size(),
                Shares.spreadable(step.factory()),
                environment.settings());
        return IntStream.range(0, shuffles.size())
                .mapToObj(input -> shuffles.get(input).parts(shares, input, Shares.spreadable(step.factory())))
                .toList();
    }
}
