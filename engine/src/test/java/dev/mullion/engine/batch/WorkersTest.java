package dev.mullion.engine.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Workers workers = new Workers(threads, Settings.DEFAULTS.with(Settings.THREADS, "4"));
    private final List<Integer> sizes = new ArrayList<>();

    @AfterEach
    void endThreads() {
        threads.close();
    }

    @Test
    void rowsArriveInTheOrderOfTheirParts() {
        List<Part> parts = IntStream.range(0, 200)
                .mapToObj(index -> emitting(3 * index, 3 * index + 1, 3 * index + 2))
                .toList();

        workers.run(parts, this::record);

        assertThat(sizes).isEqualTo(IntStream.range(0, 600).boxed().toList());
    }

    @Test
    void partsCanRunPartsOfTheirOwn() {
        Part nested = sink -> workers.run(List.of(emitting(1), emitting(2), emitting(3)), sink);

        workers.run(Collections.nCopies(8, nested), this::record);

        assertThat(sizes).hasSize(24).startsWith(1, 2, 3, 1, 2, 3);
    }

    @Test
    void theEarliestPartsFailureWinsEvenIfItComesLast() {
        CountDownLatch laterFailed = new CountDownLatch(1);
        Part first = sink -> {
            await(laterFailed);
            sink.accept(new Batch(7));
            throw new IllegalStateException("first");
        };

        assertThatThrownBy(() -> workers.run(List.of(first, failing(laterFailed)), this::record))
                .hasMessage("first");
        assertThat(sizes).containsExactly(7);
    }

    @Test
    void aFailureBeyondTheWantedRowsIsNotSeen() {
        CountDownLatch laterFailed = new CountDownLatch(1);
        Part first = sink -> {
            await(laterFailed);
            sink.accept(new Batch(7));
        };

        workers.run(List.of(first, failing(laterFailed)), batch -> !record(batch));

        assertThat(sizes).containsExactly(7);
    }

    @Test
    void aPartThatRunsAheadWaitsAndThenStopsWithTheSink() {
        AtomicInteger produced = new AtomicInteger();
        Part endless = sink -> {
            while (sink.accept(new Batch(1 << 16))) {
                produced.incrementAndGet();
            }
        };

        workers.run(List.of(endless, endless), batch -> record(batch) && sizes.size() < 1000);

        assertThat(produced).hasValueLessThan(1100);
    }

    private boolean record(Batch batch) {
        return sizes.add(batch.size());
    }

    private static Part emitting(int... batchSizes) {
        return sink -> Arrays.stream(batchSizes).forEach(size -> sink.accept(new Batch(size)));
    }

    private static Part failing(CountDownLatch failed) {
        return sink -> {
            failed.countDown();
            throw new IllegalStateException("later");
        };
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
