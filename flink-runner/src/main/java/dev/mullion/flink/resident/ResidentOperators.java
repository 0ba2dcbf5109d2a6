package dev.mullion.flink.resident;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperatorFactory;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.TemporaryClassLoaderContext;

/** Makes an operator of {@link ResidentClasses}. Its records are bytes, since Flink's own loader cannot see those classes. */
public final class ResidentOperators<I> extends AbstractStreamOperatorFactory<byte[]>
        implements OneInputStreamOperatorFactory<I, byte[]>, TwoInputStreamOperatorFactory<byte[], byte[], byte[]> {
    /** The accumulator that lists the TaskManagers on which the job's operators have been made. */
    public static final String HOSTS = "task managers";

    private static final long serialVersionUID = 1;

    /** Each loader has its own copy of this interface, so it is called as the {@link Function} that it is. */
    public interface Maker extends Function<StreamOperatorParameters<byte[]>, StreamOperator<byte[]>>, Serializable {}

    private final ResidentClasses classes;
    private final byte[] maker;

    public ResidentOperators(ResidentClasses classes, Maker maker) {
        this.classes = classes;
        try {
            this.maker = InstantiationUtil.serializeObject(maker);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        chainingStrategy = ChainingStrategy.ALWAYS;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Flink's signature.
    public <T extends StreamOperator<byte[]>> T createStreamOperator(StreamOperatorParameters<byte[]> parameters) {
        Environment task = parameters.getContainingTask().getEnvironment();
        try {
            ClassLoader loader = classes.loader(task);
            ListAccumulator<String> host = new ListAccumulator<>();
            host.add(task.getMetricGroup().getAllVariables().getOrDefault("<tm_id>", ""));
            task.getAccumulatorRegistry().getUserMap().put(HOSTS, host);
            try (TemporaryClassLoaderContext ignored = TemporaryClassLoaderContext.of(loader)) {
                Function<StreamOperatorParameters<byte[]>, T> make = InstantiationUtil.deserializeObject(maker, loader);
                return make.apply(parameters);
            }
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException("the job's classes cannot be loaded", failure);
        } catch (StackOverflowError tooDeep) {
            throw new SuppressRestartsException(tooDeep);
        }
    }

    @Override
    @SuppressWarnings("rawtypes") // Flink's signature.
    public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader loader) {
        return StreamOperator.class;
    }
}
