package dev.mullion.stream.window;

import static dev.mullion.stream.window.Timed.listed;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.stream.DataStream;
import dev.mullion.stream.JobClient;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.source.ManualSource;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.time.ManualClock;
import dev.mullion.stream.time.Time;
import dev.mullion.stream.time.TimeCharacteristic;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Jobs that are watched while they run, under a clock that the test moves. */
class ProcessingTimeTest {
    private final ManualClock clock = new ManualClock();
    private final StreamExecutionEnvironment environment =
            StreamExecutionEnvironment.getExecutionEnvironment().setClock(clock);
    private final ManualSource<String> source = new ManualSource<>();
    private final DataStream<String> words = environment.addSource(source);
    private final List<String> results = new CopyOnWriteArrayList<>();
    private JobClient job;

    @AfterEach
    void stop() {
        job.cancel().join();
    }

    @Test
    void aWindowFiresOnceTheClockIsPastItsLastMillisecond() {
        start(listed(words.windowAll(TumblingProcessingTimeWindows.of(ofMillis(10), ofMillis(2)))));
        sendAt(2, "a");
        sendAt(11, "b");
        clock.advance(0);
        assertThat(results).isEmpty();
        sendAt(12, "c");
        assertThat(results).containsExactly("2..12[a, b]");
        assertThat(finish()).containsExactly("2..12[a, b]", "12..22[c]");
    }

    @Test
    void timeWindowFollowsTheCharacteristic() {
        environment.setStreamTimeCharacteristic(TimeCharacteristic.ProcessingTime);
        start(listed(words.timeWindowAll(Time.milliseconds(10), Time.milliseconds(5))));
        sendAt(4, "a");
        sendAt(6, "b");
        assertThat(finish()).containsExactly("-5..5[a]", "0..10[a, b]", "5..15[b]");
    }

    @Test
    void aSessionLastsWhileElementsKeepComing() {
        start(listed(
                words.windowAll(ProcessingTimeSessionWindows.<String>withDynamicGap(word -> 10L * word.length()))));
        sendAt(0, "a");
        sendAt(9, "bb");
        sendAt(15, "c");
        clock.advanceTo(28);
        assertThat(results).isEmpty();
        sendAt(29, "d");
        sendAt(30, "e");
        assertThat(finish()).containsExactly("0..29[a, bb, c]", "29..40[d, e]");
    }

    @Test
    void whatFiresAtTheEndIsNotLateDownstream() {
        start(words.keyBy(word -> word)
                .window(ProcessingTimeSessionWindows.withGap(ofMillis(10)))
                .reduce(String::concat)
                .timeWindowAll(ofMillis(100))
                .reduce(String::concat));
        sendAt(0, "a");
        sendAt(1, "a");
        assertThat(finish()).containsExactly("aa");
    }

    @Test
    void aContinuousTriggerLetsTheJobEnd() {
        start(words.windowAll(GlobalWindows.create())
                .trigger(ContinuousProcessingTimeTrigger.of(ofMillis(10)))
                .reduce(String::concat));
        sendAt(3, "a");
        sendAt(25, "b");
        assertThat(finish()).containsExactly("a", "a", "ab");
    }

    @Test
    void anOwnTriggerHasTimersAndState() {
        start(words.windowAll(GlobalWindows.create())
                .trigger(new AfterSilence())
                .reduce(String::concat));
        sendAt(0, "a");
        sendAt(9, "b");
        sendAt(18, "c");
        sendAt(40, "d");
        assertThat(finish()).containsExactly("abc", "d");
    }

    @Test
    void closedWindowsLeaveNothingBehind() {
        start(words.keyBy(word -> word)
                .countWindow(1)
                .reduce(String::concat)
                .keyBy(word -> word)
                .window(SlidingProcessingTimeWindows.of(ofMillis(10), ofMillis(5)))
                .trigger(ContinuousProcessingTimeTrigger.of(ofMillis(3)))
                .reduce(String::concat)
                .keyBy(word -> word)
                .window(ProcessingTimeSessionWindows.withGap(ofMillis(20)))
                .reduce((first, second) -> first)
                .map(word -> "seen"));
        List<WeakReference<String>> sent =
                IntStream.range(0, 50).mapToObj(i -> sendWeakly("word " + i)).toList();
        sendAt(100, "pushes the last batch out of the operators");
        clock.advanceTo(200);
        System.gc();
        assertThat(results).hasSize(51);
        assertThat(sent).allMatch(word -> word.get() == null);
    }

    private WeakReference<String> sendWeakly(String word) {
        source.send(word);
        return new WeakReference<>(word);
    }

    private void start(DataStream<String> stream) {
        stream.addSink(results::add);
        job = environment.executeAsync();
    }

    private void sendAt(long time, String word) {
        clock.advanceTo(time);
        source.send(word);
    }

    private List<String> finish() {
        source.finish();
        job.getJobExecutionResult().join();
        return results;
    }

    /** Fires 10 ms after the latest element. */
    private static final class AfterSilence extends Trigger<String, Window> {
        private final ValueStateDescriptor<Long> deadline = new ValueStateDescriptor<>("deadline");

        @Override
        public TriggerResult onElement(String word, long timestamp, Window window, TriggerContext context)
                throws IOException {
            clear(window, context);
            context.getPartitionedState(deadline).update(context.getCurrentProcessingTime() + 10);
            context.registerProcessingTimeTimer(context.getCurrentProcessingTime() + 10);
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, Window window, TriggerContext context) {
            return TriggerResult.FIRE_AND_PURGE;
        }

        @Override
        public TriggerResult onEventTime(long time, Window window, TriggerContext context) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(Window window, TriggerContext context) throws IOException {
            Long pending = context.getPartitionedState(deadline).value();
            if (pending != null) {
                context.deleteProcessingTimeTimer(pending);
            }
        }
    }
}
