package dev.mullion.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.ReducingStateDescriptor;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.state.ReducingState;
import dev.mullion.stream.time.ManualClock;
import dev.mullion.stream.window.ContinuousProcessingTimeTrigger;
import dev.mullion.stream.window.ProcessWindowFunction;
import dev.mullion.stream.window.RecordedCase;
import dev.mullion.stream.window.RecordedJob;
import dev.mullion.stream.window.TimeWindow;
import dev.mullion.stream.window.TumblingProcessingTimeWindows;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class WindowRestartTest {
    @TestFactory
    Stream<DynamicTest> agreesWithFlinkAcrossRestarts() throws IOException {
        return RecordedCase.all().stream()
                .map(recorded -> dynamicTest(recorded.id(), () -> {
                    StreamExecutionEnvironment environment =
                            StreamExecutionEnvironment.getExecutionEnvironment().setBatchSize(7);
                    RecordedJob job = new RecordedJob(recorded, environment);
                    Restarted.execute(environment, RecordedJob.UID, new ManualClock());
                    assertThat(job.outcome().firedByKey())
                            .isEqualTo(recorded.expected().firedByKey());
                }));
    }

    @Test
    void keepsClockTimersAndTheStateOfFunctions() {
        ManualClock clock = new ManualClock();
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.getExecutionEnvironment().setBatchSize(1);
        List<String> results = new ArrayList<>();
        environment
                .addSource(new Ticking(clock))
                .keyBy(word -> word)
                .window(TumblingProcessingTimeWindows.of(Duration.ofMillis(40)))
                .trigger(ContinuousProcessingTimeTrigger.of(Duration.ofMillis(20)))
                .process(new CountFirings())
                .uid("window")
                .addSink(results::add);
        Restarted.execute(environment, "window", clock);
        assertThat(results.stream().filter(result -> result.startsWith("a")))
                .containsExactly("a 2 1/1", "a 4 2/2", "a 2 1/3", "a 4 2/4");
        assertThat(results).hasSize(8);
    }

    private record Ticking(ManualClock clock) implements SourceFunction<String> {
        @Override
        public void run(SourceContext<String> context) {
            for (int tick = 0; tick < 8; tick++) {
                context.collect("a");
                context.collect("b");
                clock.advance(10);
            }
        }

        @Override
        public void cancel() {}
    }

    /** Emits the window's size, and how often the window and the key have fired. */
    private static final class CountFirings extends ProcessWindowFunction<String, String, String, TimeWindow> {
        private static final ReducingStateDescriptor<Integer> FIRINGS =
                new ReducingStateDescriptor<>("firings", Integer::sum);

        @Override
        public void process(String key, Context context, Iterable<String> words, Collector<String> out)
                throws Exception {
            ReducingState<Integer> ofWindow = context.windowState().getReducingState(FIRINGS);
            ReducingState<Integer> ofKey = context.globalState().getReducingState(FIRINGS);
            ofWindow.add(1);
            ofKey.add(1);
            out.collect(key + " " + String.join("", words).length() + " " + ofWindow.get() + "/" + ofKey.get());
        }
    }
}
