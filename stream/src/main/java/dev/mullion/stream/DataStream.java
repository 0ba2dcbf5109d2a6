package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.stream.function.FilterFunction;
import dev.mullion.stream.function.FlatMapFunction;
import dev.mullion.stream.function.KeySelector;
import dev.mullion.stream.function.MapFunction;
import dev.mullion.stream.function.ProcessFunction;
import dev.mullion.stream.function.Sink;
import dev.mullion.stream.function.SinkFunction;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.graph.Flow;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.graph.Step;
import dev.mullion.stream.runtime.object.FieldAccess;
import dev.mullion.stream.runtime.object.Keys;
import dev.mullion.stream.runtime.operator.ColumnOperator;
import dev.mullion.stream.runtime.operator.ProcessSteps;
import dev.mullion.stream.runtime.operator.SinkOperator;
import dev.mullion.stream.runtime.operator.TimestampOperator;
import dev.mullion.stream.source.ConnectorSink;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.tuple.Tuple;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.CountEvictor;
import dev.mullion.stream.window.CountTrigger;
import dev.mullion.stream.window.GlobalWindow;
import dev.mullion.stream.window.GlobalWindows;
import dev.mullion.stream.window.PurgingTrigger;
import dev.mullion.stream.window.TimeWindow;
import dev.mullion.stream.window.Window;
import dev.mullion.stream.window.WindowAssigner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stream of elements of one type. Each method declares a step, and nothing runs until the job is executed. */
public class DataStream<T> {
    final StreamExecutionEnvironment environment;
    final Flow flow;

    DataStream(StreamExecutionEnvironment environment, Flow flow) {
        this.environment = environment;
        this.flow = flow;
    }

    public StreamExecutionEnvironment getExecutionEnvironment() {
        return environment;
    }

    public <R> SingleOutputStreamOperator<R> map(MapFunction<T, R> function) {
        return addOperator("Map", Spreading.FREELY, context -> ColumnOperator.map(context, function));
    }

    public <R> SingleOutputStreamOperator<R> flatMap(FlatMapFunction<T, R> function) {
        return addOperator("Flat Map", Spreading.FREELY, ProcessSteps.flatMap(function, false));
    }

    public SingleOutputStreamOperator<T> filter(FilterFunction<T> function) {
        return addOperator("Filter", Spreading.FREELY, context -> ColumnOperator.filter(context, function));
    }

    /** Without a key it has one instance, which sees every step of the watermark, unless its own parallelism is set. */
    public <R> SingleOutputStreamOperator<R> process(ProcessFunction<T, R> function) {
        return addOperator("Process", Spreading.ON_REQUEST, ProcessSteps.process(function, false));
    }

    /** Gives the elements their event time, and the stream a watermark that replaces any earlier one. */
    public SingleOutputStreamOperator<T> assignTimestampsAndWatermarks(WatermarkStrategy<T> strategy) {
        return withTimestamps(strategy, false);
    }

    /** At a source, each of its splits has a watermark of its own. */
    SingleOutputStreamOperator<T> withTimestamps(WatermarkStrategy<T> strategy, boolean isAtSource) {
        long interval = environment.getConfig().getAutoWatermarkInterval();
        return addOperator(
                "Timestamps/Watermarks",
                Spreading.WITH_INPUT,
                context -> new TimestampOperator<>(context, strategy, interval, isAtSource));
    }

    /** Groups the elements by key, for state, timers and windows. */
    public <K> KeyedStream<T, K> keyBy(KeySelector<T, K> selector) {
        return new KeyedStream<>(this, selector);
    }

    /** The key is a tuple of the named fields. */
    public KeyedStream<T, Tuple> keyBy(String... fields) {
        return keyByFields(Stream.of(fields).map(FieldAccess::named).toArray(FieldAccess[]::new));
    }

    /** The key is a tuple of the fields at these positions. */
    public KeyedStream<T, Tuple> keyBy(int... positions) {
        return keyByFields(IntStream.of(positions).mapToObj(FieldAccess::at).toArray(FieldAccess[]::new));
    }

    private KeyedStream<T, Tuple> keyByFields(FieldAccess[] fields) {
        return keyBy(element -> Keys.tupleOf(element, fields));
    }

    /** Cuts the whole stream into windows, which one instance computes. */
    public <W extends Window> AllWindowedStream<T, W> windowAll(WindowAssigner<? super T, W> assigner) {
        return new AllWindowedStream<>(this, assigner);
    }

    /** A window for every {@code size} elements. One that is not full when the input ends gives nothing. */
    public AllWindowedStream<T, GlobalWindow> countWindowAll(long size) {
        return windowAll(GlobalWindows.create()).trigger(PurgingTrigger.of(CountTrigger.of(size)));
    }

    /** After every {@code slide} elements, a window of the last {@code size}, or of as many as there are. */
    public AllWindowedStream<T, GlobalWindow> countWindowAll(long size, long slide) {
        return windowAll(GlobalWindows.create()).evictor(CountEvictor.of(size)).trigger(CountTrigger.of(slide));
    }

    /** Tumbling windows, in event time unless the environment's time characteristic is processing time. */
    public AllWindowedStream<T, TimeWindow> timeWindowAll(Duration size) {
        return windowAll(environment.tumbling(size));
    }

    /** Sliding windows, in the same time as {@link #timeWindowAll(Duration)}. */
    public AllWindowedStream<T, TimeWindow> timeWindowAll(Duration size, Duration slide) {
        return windowAll(environment.sliding(size, slide));
    }

    public AllWindowedStream<T, TimeWindow> timeWindowAll(Time size) {
        return timeWindowAll(size.toDuration());
    }

    public AllWindowedStream<T, TimeWindow> timeWindowAll(Time size, Time slide) {
        return timeWindowAll(size.toDuration(), slide.toDuration());
    }

    /** Starts a join with another stream, by key and window. */
    public <B> JoinedStreams<T, B> join(DataStream<B> other) {
        return new JoinedStreams<>(this, other);
    }

    /** As {@link #join}, with a function that is given both sides of a key and window at once. */
    public <B> CoGroupedStreams<T, B> coGroup(DataStream<B> other) {
        return new CoGroupedStreams<>(this, other);
    }

    public <R> ConnectedStreams<T, R> connect(DataStream<R> other) {
        return new ConnectedStreams<>(this, sibling(other));
    }

    /** Writes each element as a line to standard output. */
    @CanIgnoreReturnValue
    public DataStreamSink<T> print() {
        return print("");
    }

    /** Each line starts with {@code "prefix> "}. */
    @CanIgnoreReturnValue
    public DataStreamSink<T> print(String prefix) {
        return new DataStreamSink<>(addOperator(
                "Print to Std. Out", Spreading.NEVER, context -> ColumnOperator.print(context, System.out, prefix)));
    }

    @CanIgnoreReturnValue
    public DataStreamSink<T> printToErr() {
        return printToErr("");
    }

    @CanIgnoreReturnValue
    public DataStreamSink<T> printToErr(String prefix) {
        return new DataStreamSink<>(addOperator(
                "Print to Std. Err", Spreading.NEVER, context -> ColumnOperator.print(context, System.err, prefix)));
    }

    @CanIgnoreReturnValue
    public DataStreamSink<T> addSink(SinkFunction<T> function) {
        return new DataStreamSink<>(
                addOperator("Sink", Spreading.ON_REQUEST, context -> new SinkOperator<>(context, function)));
    }

    /** A sink from a lambda, as in {@code addSink(list::add)}. It always has one instance. */
    @CanIgnoreReturnValue
    public DataStreamSink<T> addSink(Consumer<? super T> consumer) {
        ColumnOperator.BatchSink sink = batch -> {
            Object[] elements = Elements.objects(batch, Elements.VALUES);
            for (int row = 0; row < batch.size(); row++) {
                consumer.accept(Elements.<T>cast(elements[row]));
            }
        };
        return new DataStreamSink<>(
                addOperator("Sink", Spreading.NEVER, context -> ColumnOperator.sink(context, sink)));
    }

    @CanIgnoreReturnValue
    public DataStreamSink<T> sinkTo(Sink<T> sink) {
        return addSink(SinkOperator.functionOf(sink));
    }

    /** A connector's sink. It has one instance, or on a cluster one in each lane. */
    @CanIgnoreReturnValue
    public DataStreamSink<T> sinkTo(ConnectorSink<T> sink) {
        DataStream<T> before = this;
        SingleOutputStreamOperator<T> last = null;
        for (WritableTable.Stage stage : sink.stages(new WritableTable.Input(false, true, true))) {
            OperatorFactory factory = stage.factory();
            last = before.addOperator(
                    stage.name(),
                    stage.exchange() instanceof Exchange.Gather ? Spreading.NEVER : Spreading.WITH_INPUT,
                    context -> factory.create(context.runner()));
            last.step.setDetail("to " + sink.description());
            before = last;
        }
        return new DataStreamSink<>(Objects.requireNonNull(last));
    }

    /** Starts the environment's job, and gives this stream's elements as they come. A slow reader slows the job. */
    public CloseableIterator<T> executeAndCollect() {
        CollectedElements<T> elements = new CollectedElements<>();
        Step result = addOperator("Collect", Spreading.NEVER, ColumnOperator::pass).step;
        elements.follow(environment.collect(result, elements::put));
        return elements;
    }

    /** The first {@code limit} elements, or all if there are fewer. The job then stops. */
    public List<T> executeAndCollect(int limit) {
        List<T> collected = new ArrayList<>();
        try (CloseableIterator<T> elements = executeAndCollect()) {
            while (collected.size() < limit && elements.hasNext()) {
                collected.add(elements.next());
            }
        }
        return collected;
    }

    /** The elements of all the streams as they come, under the least of their watermarks. */
    @SafeVarargs
    public final DataStream<T> union(DataStream<T>... others) {
        List<Flow> flows = new ArrayList<>(List.of(flow));
        for (DataStream<T> other : others) {
            flows.add(sibling(other).flow);
        }
        return new DataStream<>(environment, new Flow.Union(flows));
    }

    /** Declares an operator that reads this stream's elements, without keys. */
    final <R> SingleOutputStreamOperator<R> addOperator(String name, Spreading spreading, StepFactory factory) {
        return environment.addOperator(name, List.of(flow), spreading, factory);
    }

    final <S extends DataStream<?>> S sibling(S other) {
        if (other.environment != environment) {
            throw new IllegalArgumentException("Streams of different environments cannot be combined.");
        }
        return other;
    }
}
