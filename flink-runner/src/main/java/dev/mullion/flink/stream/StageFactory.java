package dev.mullion.flink.stream;

import dev.mullion.flink.resident.ResidentOperators;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.CoordinatedOperatorFactory;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;

/** Makes the lanes of one stage, and their coordinator. It names none of the engine's classes, which may be resident. */
final class StageFactory<I> extends AbstractStreamOperatorFactory<byte[]>
        implements OneInputStreamOperatorFactory<I, byte[]>, CoordinatedOperatorFactory<byte[]> {
    private static final long serialVersionUID = 1;

    private final ResidentOperators<I> lanes;
    private final boolean isSource;

    StageFactory(ResidentOperators<I> lanes, boolean isSource) {
        this.lanes = lanes;
        this.isSource = isSource;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is Flink's.
    public <T extends StreamOperator<byte[]>> T createStreamOperator(StreamOperatorParameters<byte[]> parameters) {
        return lanes.createStreamOperator(parameters);
    }

    @Override
    @SuppressWarnings("rawtypes") // The signature is Flink's.
    public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader loader) {
        return lanes.getStreamOperatorClass(loader);
    }

    @Override
    public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID id) {
        return new StageCoordinator.Maker(id, isSource);
    }
}
