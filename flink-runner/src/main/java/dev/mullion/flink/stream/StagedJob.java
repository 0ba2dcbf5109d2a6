package dev.mullion.flink.stream;

import dev.mullion.engine.job.Job;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A stream cut at its exchanges. Each stage comes after those that it reads.
 *
 * @param job has a root that runs in the last stage, which has one lane
 */
record StagedJob(Job job, List<Stage> stages, List<Edge> edges) implements Serializable {
    List<Edge> into(int stage) {
        return edges.stream().filter(edge -> edge.to() == stage).toList();
    }

    List<Edge> outOf(int stage) {
        return edges.stream().filter(edge -> edge.from() == stage).toList();
    }

    boolean isLast(int stage) {
        return stage == stages.size() - 1;
    }

    /** Changes when a stage is added or removed. */
    String shape() {
        return stages.stream().map(Stage::uid).sorted().collect(Collectors.joining(", "));
    }
}
