package dev.mullion.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.setting.Submission;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.JobReport;
import dev.mullion.engine.runner.MasterRunner;
import dev.mullion.engine.source.CallerSource;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.formats.LibraryLogs;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.runtime.Portable;
import dev.mullion.stream.runtime.StepFactory;
import dev.mullion.stream.runtime.graph.Flow;
import dev.mullion.stream.runtime.graph.Spreading;
import dev.mullion.stream.runtime.graph.Step;
import dev.mullion.stream.runtime.graph.Topology;
import dev.mullion.stream.runtime.source.FunctionSource;
import dev.mullion.stream.runtime.source.NumberedSource;
import dev.mullion.stream.runtime.source.PacedGenerator;
import dev.mullion.stream.runtime.source.SocketText;
import dev.mullion.stream.runtime.source.TextFiles;
import dev.mullion.stream.source.ConnectorSource;
import dev.mullion.stream.source.DataGeneratorSource;
import dev.mullion.stream.source.ManualSource;
import dev.mullion.stream.source.RateLimiterStrategy;
import dev.mullion.stream.time.TimeCharacteristic;
import dev.mullion.stream.type.TypeInformation;
import dev.mullion.stream.watermark.WatermarkStrategy;
import dev.mullion.stream.window.PeriodicWindows;
import dev.mullion.stream.window.SlidingEventTimeWindows;
import dev.mullion.stream.window.SlidingProcessingTimeWindows;
import dev.mullion.stream.window.TumblingEventTimeWindows;
import dev.mullion.stream.window.TumblingProcessingTimeWindows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a program declares its streams, and runs them. */
public final class StreamExecutionEnvironment {
    private static final String DEFAULT_JOB_NAME = "Mullion job";

    static {
        LibraryLogs.prepare();
    }

    private final List<Step> steps = new ArrayList<>();
    private final ExecutionConfig config = new ExecutionConfig();
    private final CheckpointConfig checkpoints = new CheckpointConfig(this);
    private Settings settings = Submission.beneath(Settings.DEFAULTS);
    private Clock clock = Clock.system();
    /** Zero until it is set. A program that Flink has started then has the parallelism of that cluster. */
    private int parallelism;

    private TimeCharacteristic timeCharacteristic = TimeCharacteristic.EventTime;

    private StreamExecutionEnvironment() {}

    /** A new environment, with a parallelism of 1. */
    public static StreamExecutionEnvironment getExecutionEnvironment() {
        return new StreamExecutionEnvironment();
    }

    public static StreamExecutionEnvironment getExecutionEnvironment(Configuration configuration) {
        StreamExecutionEnvironment environment = getExecutionEnvironment();
        environment.configure(configuration);
        return environment;
    }

    public static StreamExecutionEnvironment createLocalEnvironment(int parallelism) {
        return getExecutionEnvironment().setParallelism(parallelism);
    }

    /** The instances of each keyed operator, map, flatMap and filter. Above 1, their functions must be serializable. */
    @CanIgnoreReturnValue
    public StreamExecutionEnvironment setParallelism(int instances) {
        parallelism = Step.checkParallelism(instances);
        return this;
    }

    public int getParallelism() {
        return Math.max(1, parallelism);
    }

    /** The most elements that travel together. */
    @CanIgnoreReturnValue
    public StreamExecutionEnvironment setBatchSize(int elements) {
        settings = settings.with(Settings.BATCH_SIZE, String.valueOf(elements));
        return this;
    }

    /** The source of processing time, such as a {@code ManualClock}. */
    @CanIgnoreReturnValue
    public StreamExecutionEnvironment setClock(Clock processingTime) {
        clock = processingTime;
        return this;
    }

    /** Chooses the time of {@code timeWindow} and {@code timeWindowAll}, which is event time at first. */
    public void setStreamTimeCharacteristic(TimeCharacteristic characteristic) {
        timeCharacteristic = characteristic;
    }

    PeriodicWindows tumbling(Duration size) {
        return timeCharacteristic == TimeCharacteristic.EventTime
                ? TumblingEventTimeWindows.of(size)
                : TumblingProcessingTimeWindows.of(size);
    }

    PeriodicWindows sliding(Duration size, Duration slide) {
        return timeCharacteristic == TimeCharacteristic.EventTime
                ? SlidingEventTimeWindows.of(size, slide)
                : SlidingProcessingTimeWindows.of(size, slide);
    }

    /** Takes a checkpoint at this interval. The job also needs a folder: see {@link #getCheckpointConfig}. */
    @CanIgnoreReturnValue
    public StreamExecutionEnvironment enableCheckpointing(long intervalMillis) {
        checkpoints.setCheckpointInterval(intervalMillis);
        return this;
    }

    /** As {@link #enableCheckpointing(long)}. Checkpoints are exactly-once in either mode. */
    @CanIgnoreReturnValue
    public StreamExecutionEnvironment enableCheckpointing(long intervalMillis, CheckpointingMode mode) {
        return enableCheckpointing(intervalMillis);
    }

    public CheckpointConfig getCheckpointConfig() {
        return checkpoints;
    }

    /** Takes on settings, such as {@code execution.checkpointing.dir}. */
    public void configure(Configuration configuration) {
        configuration.toMap().forEach(this::set);
    }

    void set(String key, String value) {
        if (key.equals(Settings.STREAM_PARALLELISM)) {
            setParallelism(Integer.parseInt(value.strip()));
        } else {
            settings = settings.with(key, value);
        }
    }

    public ExecutionConfig getConfig() {
        return config;
    }

    @SafeVarargs
    public final <T> DataStreamSource<T> fromData(T... elements) {
        return fromData(Arrays.asList(elements));
    }

    public <T> DataStreamSource<T> fromData(Collection<T> elements) {
        Portable<T> all = new Portable<>(elements);
        int last = elements.size() - 1;
        return source("Collection Source", name -> new NumberedSource(name, 0, last, number -> all.get((int) number)));
    }

    public <T> DataStreamSource<T> fromData(Collection<T> elements, TypeInformation<T> type) {
        return fromData(elements);
    }

    @SafeVarargs
    public final <T> DataStreamSource<T> fromElements(T... elements) {
        return fromData(Arrays.asList(elements));
    }

    public <T> DataStreamSource<T> fromCollection(Collection<T> elements) {
        return fromData(elements);
    }

    /** The numbers from {@code from} to {@code to}, both included. */
    public DataStreamSource<Long> fromSequence(long from, long to) {
        if (from > to) {
            throw new IllegalArgumentException("The sequence's start " + from + " is after its end " + to + ".");
        }
        return source("Sequence Source", "from " + from, name -> new NumberedSource(name, from, to, Long::valueOf));
    }

    public <T> DataStreamSource<T> fromSource(
            DataGeneratorSource<T> generator, WatermarkStrategy<T> strategy, String sourceName) {
        DataStreamSource<T> elements = generator.rate().equals(RateLimiterStrategy.noOp())
                ? source(
                        sourceName,
                        name -> new NumberedSource(name, 0, generator.count() - 1, generator.function()::map))
                : source(
                        sourceName,
                        name -> FunctionSource.resuming(name, from -> new PacedGenerator<>(generator, from)));
        return elements.timed(strategy, sourceName);
    }

    /** The elements of a connector's source, with a watermark for each of its splits. */
    public <T> DataStreamSource<T> fromSource(
            ConnectorSource<T> source, WatermarkStrategy<T> strategy, String sourceName) {
        DataStreamSource<T> elements = source(source.description(), name -> source.stream());
        return elements.timed(strategy, sourceName);
    }

    public <T> DataStreamSource<T> fromSource(
            ConnectorSource<T> source, WatermarkStrategy<T> strategy, String sourceName, TypeInformation<T> type) {
        return fromSource(source, strategy, sourceName);
    }

    /** The lines of a UTF-8 file, or of a folder's files in the order of their names. */
    public DataStreamSource<String> readTextFile(String path) {
        Settings own = settings; // The job must not refer to the environment.
        // A worker has another working folder.
        String place =
                path.contains(":/") ? path : Path.of(path).toAbsolutePath().toString();
        return source(
                "Text File Source",
                path,
                name -> FunctionSource.resuming(name, from -> new TextFiles(place, own, from)));
    }

    /** The lines that a server sends, until it closes the connection. */
    public DataStreamSource<String> socketTextStream(String host, int port) {
        return socketTextStream(host, port, "\n");
    }

    public DataStreamSource<String> socketTextStream(String host, int port, String delimiter) {
        return addSource(new SocketText(host, port, delimiter), "Socket Stream");
    }

    public <T> DataStreamSource<T> addSource(SourceFunction<T> function) {
        return addSource(function, "Custom Source");
    }

    public <T> DataStreamSource<T> addSource(SourceFunction<T> function, String sourceName) {
        return source(sourceName, name -> {
            StreamSource source = new FunctionSource<>(name, function);
            return function instanceof ManualSource ? CallerSource.of("A job with a ManualSource", source) : source;
        });
    }

    /** Runs the operators declared since the last job, until their input ends, or throws what stopped them. */
    @CanIgnoreReturnValue
    public JobExecutionResult execute() {
        return execute(DEFAULT_JOB_NAME);
    }

    @CanIgnoreReturnValue
    public JobExecutionResult execute(String jobName) {
        return run(jobName, takeJob(), clock, none -> {});
    }

    /** Starts the job and returns at once. */
    @CanIgnoreReturnValue
    public JobClient executeAsync() {
        return executeAsync(DEFAULT_JOB_NAME);
    }

    @CanIgnoreReturnValue
    public JobClient executeAsync(String jobName) {
        return start(jobName, takeJob(), none -> {});
    }

    /** Starts the job, and hands over the elements of a step that no other reads. */
    JobClient collect(Step result, Consumer<Batch> consumer) {
        return start(DEFAULT_JOB_NAME, takeJob(result), consumer);
    }

    private JobClient start(String jobName, Job job, Consumer<Batch> consumer) {
        Clock jobClock = clock;
        return JobClient.start(() -> run(jobName, job, jobClock, consumer));
    }

    /** Declares an operator that reads {@code inputs}, numbered in their order. */
    <R> SingleOutputStreamOperator<R> addOperator(
            String name, List<Flow> inputs, Spreading spreading, StepFactory factory) {
        steps.add(Step.operator(name, inputs, spreading, factory));
        return new SingleOutputStreamOperator<>(this, steps.getLast());
    }

    void run(Flow flow, Consumer<Batch> consumer) {
        try (MasterRunner runner = new MasterRunner(clock)) {
            runner.run(Topology.job(List.of(flow), flow, parallelism, settings.withoutCheckpoints()), consumer);
        }
    }

    Job takeJob() {
        return takeJob(null);
    }

    private Job takeJob(@Nullable Step result) {
        if (steps.isEmpty()) {
            throw new IllegalStateException("There is nothing to execute. Add an operator or a sink, such as print().");
        }
        List<Step> declared = List.copyOf(steps);
        steps.clear();
        return Topology.job(declared, result, parallelism, settings);
    }

    private <T> DataStreamSource<T> source(String name, Step.SourceFactory factory) {
        return new DataStreamSource<>(this, Step.source(name, factory));
    }

    /** A checkpoint is refused if {@code detail} has changed, since its position would mean other elements. */
    private <T> DataStreamSource<T> source(String name, String detail, Step.SourceFactory factory) {
        DataStreamSource<T> source = source(name, factory);
        source.step.setDetail(detail);
        return source;
    }

    private static Job named(Job job, String name) {
        Settings settings = job.settings();
        return name.equals(DEFAULT_JOB_NAME)
                ? job
                : new Job(job.root(), settings.with("pipeline.name", name), false, job.meanings(), job.labels());
    }

    private static JobExecutionResult run(String name, Job job, Clock clock, Consumer<Batch> consumer) {
        long start = System.nanoTime();
        try (MasterRunner runner = new MasterRunner(clock)) {
            JobReport report = runner.run(named(job, name), consumer);
            return new JobExecutionResult(
                    name, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start), report.lateRows());
        }
    }
}
