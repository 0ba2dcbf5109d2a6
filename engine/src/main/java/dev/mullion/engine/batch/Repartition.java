package dev.mullion.engine.batch;

import dev.mullion.engine.job.Meter;
import dev.mullion.engine.job.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Carries out the hash or range exchanges into one step. */
final class Repartition {
    private Repartition() {}

    /** For each input, the part that each instance reads. */
    static List<List<Part>> run(Node.Apply step, List<List<Part>> producers, Environment environment, Workers workers) {
        Meter meter = environment.meter();
        List<Shuffle> shuffles = new ArrayList<>();
        for (int input = 0; input < producers.size(); input++) {
            List<Part> timed = producers.get(input).stream()
                    .map(part -> timingItsSink(part, meter))
                    .toList();
            shuffles.add(new Shuffle(timed, step.inputs().get(input).exchange(), environment.memory(), workers));
        }
        if (!Shares.areWorthSplitting(shuffles.stream().mapToLong(Shuffle::rows).sum())) {
            return shuffles.stream().map(shuffle -> List.of(shuffle.whole())).toList();
        }
        meter.time(() -> shuffles.forEach(Shuffle::finish));
        List<Share> shares = Shares.of(
                shuffles.stream().map(Shuffle::bucketRows).toList(),
                producers.getFirst().size(),
                Shares.spreadable(step.factory()),
                environment.settings());
        return IntStream.range(0, shuffles.size())
                .mapToObj(input -> shuffles.get(input).parts(shares, input, Shares.spreadable(step.factory())))
                .toList();
    }

    /** Splitting and storing rows counts as work of the step that needs them so. */
    private static Part timingItsSink(Part producer, Meter meter) {
        return sink -> producer.run(sink.behind(batch -> meter.timed(() -> sink.accept(batch))));
    }
}
