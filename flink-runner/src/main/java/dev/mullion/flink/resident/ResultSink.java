package dev.mullion.flink.resident;

import java.util.List;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEventDispatcher;
import org.apache.flink.streaming.api.operators.CoordinatedOperatorFactory;
import org.apache.flink.streaming.api.operators.SimpleUdfStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.operators.collect.CollectSinkFunction;
import org.apache.flink.streaming.api.operators.collect.CollectSinkOperator;
import org.apache.flink.streaming.api.operators.collect.CollectSinkOperatorCoordinator;
import org.apache.flink.streaming.api.operators.collect.CollectSinkOperatorFactory;

/** Flink's collecting sink, with safe {@link Closing}: as it comes, it throws if its task is stopped before it has opened. */
public final class ResultSink extends SimpleUdfStreamOperatorFactory<Object>
        implements CoordinatedOperatorFactory<Object> {
    private static final long serialVersionUID = 1;

    /** @param accumulator takes the records that the client has not fetched when the job ends */
    public ResultSink(String accumulator) {
        super(new Collecting(accumulator));
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // Flink's signature.
    public <T extends StreamOperator<Object>> T createStreamOperator(StreamOperatorParameters<Object> parameters) {
        T sink = super.createStreamOperator(parameters);
        OperatorEventDispatcher events = parameters.getOperatorEventDispatcher();
        ((CollectSinkFunction<?>) getUserFunction())
                .setOperatorEventGateway(events.getOperatorEventGateway(sink.getOperatorID()));
        events.registerEventHandler(sink.getOperatorID(), (Collecting) sink);
        return sink;
    }

    @Override
    public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID id) {
        return new CollectSinkOperatorCoordinator.Provider(id, (int)
                CollectSinkOperatorFactory.SOCKET_TIMEOUT.defaultValue().toMillis());
    }

    private static final class Collecting extends CollectSinkOperator<byte[]> {
        private static final long serialVersionUID = 1;

        Collecting(String accumulator) {
            super(
                    BytePrimitiveArraySerializer.INSTANCE,
                    CollectSinkOperatorFactory.MAX_BATCH_SIZE.defaultValue().getBytes(),
                    accumulator);
        }

        @Override
        public void close() throws Exception {
            Closing.closeAll(getContainingTask(), List.of(super::close));
        }
    }
}
