package dev.mullion.stream.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.error.MullionException;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.StreamExecutionEnvironment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;

/** Slows a job, so that checkpoints fall among its elements, and after some of them fails it or tells it to stop. */
final class Disturbance {
    private final Thread caller = Thread.currentThread();
    private final AtomicInteger left;
    private final boolean fails;
    private volatile boolean isStopping;

    /** Declares a job, whose sources it puts through {@link #of}. */
    interface Job extends BiFunction<StreamExecutionEnvironment, Disturbance, DataStream<String>> {}

    Disturbance(int elements, boolean fails) {
        left = new AtomicInteger(elements);
        this.fails = fails;
    }

    static StreamExecutionEnvironment checkpointedIn(Path folder, int parallelism) {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(parallelism)
                .setBatchSize(37)
                .enableCheckpointing(1);
        env.getCheckpointConfig().setCheckpointStorage(folder.toUri().toString());
        return env;
    }

    /** The sorted lines of a job that runs to its end, or else none. */
    static List<String> run(StreamExecutionEnvironment env, Job job, Disturbance disturbance) {
        List<String> lines = new ArrayList<>();
        job.apply(env, disturbance).addSink(new Ledger(lines));
        try {
            env.execute();
        } catch (MullionException failure) {
            if (!failure.getMessage().contains("on purpose")) {
                throw failure;
            }
        } catch (CancellationException stopped) {
            assertThat(Thread.currentThread().isInterrupted()).isTrue();
        } finally {
            Thread.interrupted();
        }
        return lines;
    }

    static Disturbance none() {
        return new Disturbance(-1, false);
    }

    static List<String> undisturbed(Job job) {
        return run(StreamExecutionEnvironment.getExecutionEnvironment(), job, none());
    }

    /** No run gets through all of the input, so the job ends only if it goes on from its checkpoints. */
    static List<String> disturbed(Job job, Path folder, long seed) {
        Random random = new Random(seed);
        List<String> lines = List.of();
        int runs = 0;
        for (; lines.isEmpty(); runs++) {
            assertThat(runs).isLessThan(200);
            lines = run(
                    checkpointedIn(folder, 1 + random.nextInt(4)),
                    job,
                    new Disturbance(200 + random.nextInt(700), random.nextBoolean()));
        }
        assertThat(runs).isGreaterThan(2);
        return lines;
    }

    <T> DataStream<T> of(DataStream<T> source) {
        return source.filter(element -> pass()).setParallelism(1);
    }

    private boolean pass() {
        int count = left.decrementAndGet();
        // A stop passes through other threads, and the job must not reach its end meanwhile.
        if (isStopping || (count > 0 && count % 50 == 0)) {
            LockSupport.parkNanos(2_000_000);
        }
        if (count == 0 && fails) {
            throw new IllegalStateException("on purpose");
        } else if (count == 0) {
            isStopping = true;
            caller.interrupt();
        }
        return true;
    }
}
