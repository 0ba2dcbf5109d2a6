package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.runtime.graph.Step;
import dev.mullion.stream.type.TypeHint;
import dev.mullion.stream.type.TypeInformation;

/** The stream that one operator emits, and the settings of that operator. */
public class SingleOutputStreamOperator<T> extends DataStream<T> {
    final Step step;

    SingleOutputStreamOperator(StreamExecutionEnvironment environment, Step step) {
        super(environment, step);
        this.step = step;
    }

    /** The same stream, for a subclass with more methods. */
    protected SingleOutputStreamOperator(SingleOutputStreamOperator<T> same) {
        this(same.environment, same.step);
    }

    public String getName() {
        return step.name();
    }

    /** Names the operator in errors. */
    @CanIgnoreReturnValue
    public SingleOutputStreamOperator<T> name(String name) {
        step.setName(name);
        return this;
    }

    /** Names the operator's state. No two operators of a job have the same. */
    @CanIgnoreReturnValue
    public SingleOutputStreamOperator<T> uid(String uid) {
        step.setUid(uid);
        return this;
    }

    /** At 1 the operator has one instance. Above that it has as many as the highest parallelism in the job. */
    @CanIgnoreReturnValue
    public SingleOutputStreamOperator<T> setParallelism(int parallelism) {
        step.setParallelism(parallelism);
        return this;
    }

    /** Changes nothing, since Mullion needs no type hints. */
    @CanIgnoreReturnValue
    public SingleOutputStreamOperator<T> returns(Class<T> type) {
        return this;
    }

    @CanIgnoreReturnValue
    public SingleOutputStreamOperator<T> returns(TypeHint<T> type) {
        return this;
    }

    @CanIgnoreReturnValue
    public SingleOutputStreamOperator<T> returns(TypeInformation<T> type) {
        return this;
    }

    /** The elements that the operator emits under {@code tag}. */
    public <X> SideOutputDataStream<X> getSideOutput(OutputTag<X> tag) {
        return new SideOutputDataStream<>(environment, step.sideOutput(tag));
    }
}
