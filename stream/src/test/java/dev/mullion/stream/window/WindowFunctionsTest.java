package dev.mullion.stream.window;

import static dev.mullion.stream.window.Timed.all;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.stream.AllWindowedStream;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.SingleOutputStreamOperator;
import dev.mullion.stream.StreamExecutionEnvironment;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.tuple.Tuple2;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;

class WindowFunctionsTest {
    private static final OutputTag<String> CLOSED = new OutputTag<>("closed");

    @Test
    void eachWindowFoldsItsOwnCopyOfTheInitialValue() {
        List<Long> initial = new ArrayList<>(List.of(-1L));
        DataStream<String> folded = Timed.of(1, 2, 3, 11)
                .keyBy(time -> time % 2)
                .timeWindow(ofMillis(10))
                .fold(
                        initial,
                        (list, time) -> {
                            list.add(time);
                            return list;
                        },
                        (key, window, lists, out) -> out.collect(
                                key + "@" + window.getStart() + lists.iterator().next()));
        assertThat(all(folded)).containsExactlyInAnyOrder("1@0[-1, 1, 3]", "0@0[-1, 2]", "1@10[-1, 11]");
        assertThat(initial).containsExactly(-1L);
    }

    @Test
    void aReduceMayChangeEitherArgument() {
        ReduceFunction<long[]> intoFirst = (first, second) -> {
            first[0] += second[0];
            return first;
        };
        for (ReduceFunction<long[]> sum :
                List.<ReduceFunction<long[]>>of(intoFirst, (first, second) -> intoFirst.reduce(second, first))) {
            assertThat(all(boxes().timeWindowAll(ofMillis(15), ofMillis(5))
                            .reduce(sum)
                            .map(box -> box[0])))
                    .containsExactly(3L, 10L, 22L, 19L, 12L);
            assertThat(all(boxes().countWindowAll(3, 1).reduce(sum).map(box -> box[0])))
                    .containsExactly(1L, 3L, 10L, 21L);
            assertThat(all(boxes().windowAll(GlobalWindows.create())
                            .trigger(DeltaTrigger.<long[], Window>of(5, (from, to) -> to[0] - from[0]))
                            .reduce(sum)
                            .map(box -> box[0])))
                    .containsExactly(10L);
        }
    }

    private static DataStream<long[]> boxes() {
        return Timed.of(1, 2, 7, 12).map(time -> new long[] {time});
    }

    @Test
    void tiesGoToTheFirstOrTheLast() {
        for (boolean first : List.of(true, false)) {
            assertThat(all(Timed.of(1, 2, 3)
                            .map(time -> Tuple2.of(time, time % 2))
                            .countWindowAll(3)
                            .maxBy(1, first)))
                    .containsExactly(Tuple2.of(first ? 1L : 3L, 1L));
        }
    }

    @Test
    void aDeltaEvictorMeasuresFromTheLastElement() {
        assertThat(all(Timed.of(1, 5, 8, 9)
                        .countWindowAll(4)
                        .evictor(DeltaEvictor.<Long, Window>of(4, (from, to) -> to - from))
                        .reduce(Long::sum)))
                .containsExactly(17L);
    }

    @Test
    void aProcessFunctionHasStateAndLearnsWhenAWindowCloses() {
        SingleOutputStreamOperator<String> firings = Timed.of(1, 11, 2, 21, 3)
                .timeWindowAll(ofMillis(10))
                .allowedLateness(ofMillis(5))
                .reduce(Long::sum, new Remembering());
        List<String> fired = new ArrayList<>();
        List<String> closed = new ArrayList<>();
        firings.addSink(fired::add);
        firings.getSideOutput(CLOSED).addSink(closed::add);
        assertThat(firings.getExecutionEnvironment().execute().getLateRows()).isEqualTo(1);
        assertThat(fired)
                .containsExactly("[1] of [1]", "[1, 3] of [1, 3]", "[11] of [1, 3, 11]", "[21] of [1, 3, 11, 21]");
        assertThat(closed).containsExactly("0[1, 3]", "10[11]", "20[21]");
    }

    @Test
    void refusesWhatMergingWindowsCannotDo() {
        AllWindowedStream<Long, TimeWindow> sessions =
                Timed.of(1).windowAll(EventTimeSessionWindows.withGap(ofMillis(5)));
        assertThatThrownBy(() -> sessions.fold(0L, Long::sum)).hasMessageContainingAll("fold", "merge", "aggregate");
        assertThatThrownBy(() -> all(sessions.process(new Remembering()))).hasMessageContaining("no windowState()");
        assertThatThrownBy(() ->
                        sessions.trigger(DeltaTrigger.of(1, (from, to) -> 0)).reduce(Long::sum))
                .hasMessageContainingAll("DeltaTrigger", "canMerge");
    }

    @Test
    void joinsAndCoGroupsByKeyAndWindow() {
        StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(3);
        DataStream<Long> left = Timed.of(environment, 0, List.of(1L, 2L, 3L, 11L));
        DataStream<Long> right = Timed.of(environment, 0, List.of(5L, 7L, 12L));
        assertThat(all(left.join(right)
                        .where(time -> time % 2)
                        .equalTo(time -> time % 2)
                        .window(TumblingEventTimeWindows.of(ofMillis(10)))
                        .apply((first, second) -> first + "+" + second)))
                .containsExactly("1+5", "1+7", "3+5", "3+7");
        assertThat(all(left.coGroup(right)
                        .where(time -> time % 2)
                        .equalTo(time -> time % 2)
                        .window(TumblingEventTimeWindows.of(ofMillis(10)))
                        .<String>apply((firsts, seconds, out) -> out.collect(firsts + "" + seconds))))
                .containsExactlyInAnyOrder("[1, 3][5, 7]", "[2][]", "[11][]", "[][12]");
    }

    private static final class Remembering extends ProcessAllWindowFunction<Long, String, TimeWindow> {
        private final ListStateDescriptor<Long> sums = new ListStateDescriptor<>("sums");
        private transient ListState<Long> ofKey;

        @Override
        public void open(OpenContext context) {
            ofKey = getRuntimeContext().getListState(sums);
        }

        @Override
        public void process(Context context, Iterable<Long> sum, Collector<String> out) throws Exception {
            context.windowState().getListState(sums).add(sum.iterator().next());
            ofKey.add(sum.iterator().next());
            out.collect(listOf(context.windowState()) + " of " + listOf(context.globalState()));
        }

        @Override
        public void clear(Context context) throws Exception {
            context.output(CLOSED, context.window().getStart() + "" + listOf(context.windowState()));
        }

        private List<Long> listOf(KeyedStateStore store) throws Exception {
            return StreamSupport.stream(store.getListState(sums).get().spliterator(), false)
                    .toList();
        }
    }
}
