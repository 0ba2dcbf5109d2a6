package dev.mullion.flink.stream;

import dev.mullion.flink.resident.ResidentOperators;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.jspecify.annotations.Nullable;

/**
 * All that a task needs to run a lane of one stage.
 *
 * @param newJobId null for a job without checkpoints. One that is restored goes on with the id that it had.
 */
record StagePlan(
        StagedJob job, int stage, int parallelism, @Nullable String newJobId) implements ResidentOperators.Maker {
    @Override
    public StreamOperator<byte[]> apply(StreamOperatorParameters<byte[]> parameters) {
        return new StageOperator(parameters, this);
    }
}
