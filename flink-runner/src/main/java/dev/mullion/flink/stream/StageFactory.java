package dev.mullion.flink.stream;

import dev.mullion.flink.wire.RoutedBatch;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.CoordinatedOperatorFactory;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.jspecify.annotations.Nullable;

/** Makes the lanes of one stage, and their coordinator. */
final class StageFactory extends AbstractStreamOperatorFactory<RoutedBatch>
        implements OneInputStreamOperatorFactory<RoutedBatch, RoutedBatch>, CoordinatedOperatorFactory<RoutedBatch> {
    private static final long serialVersionUID = 1;

    final StagedJob job;
    final int stage;
    final int parallelism;

    /** Null for a job without checkpoints. One that is restored goes on with the id that it had. */
    final @Nullable String newJobId;

    StageFactory(StagedJob job, int stage, int parallelism, @Nullable String newJobId) {
        this.job = job;
        this.stage = stage;
        this.parallelism = parallelism;
        this.newJobId = newJobId;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The signature is Flink's.
    public <T extends StreamOperator<RoutedBatch>> T createStreamOperator(
            StreamOperatorParameters<RoutedBatch> parameters) {
        return (T) new StageOperator(parameters, this);
    }

    @Override
    public Class<StageOperator> getStreamOperatorClass(ClassLoader loader) {
        return StageOperator.class;
    }

    @Override
    public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID id) {
        return new StageCoordinator.Maker(id);
    }
}
