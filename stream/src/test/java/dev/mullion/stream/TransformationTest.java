package dev.mullion.stream;

import static dev.mullion.stream.Jobs.environment;
import static dev.mullion.stream.Jobs.run;
import static dev.mullion.stream.Jobs.sink;
import static dev.mullion.stream.Jobs.timed;
import static dev.mullion.stream.Jobs.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.stream.Jobs.Event;
import dev.mullion.stream.function.CoFlatMapFunction;
import dev.mullion.stream.function.CoMapFunction;
import dev.mullion.stream.function.CoProcessFunction;
import dev.mullion.stream.function.Collector;
import dev.mullion.stream.function.MapFunction;
import dev.mullion.stream.function.OpenContext;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ProcessFunction;
import dev.mullion.stream.function.RichMapFunction;
import dev.mullion.stream.function.TaskInfo;
import dev.mullion.stream.tuple.Tuple1;
import dev.mullion.stream.tuple.Tuple2;
import dev.mullion.stream.type.TypeHint;
import dev.mullion.stream.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("SameNameButDifferent") // Each function has its own Context, spelled as programs spell it.
@Timeout(60)
class TransformationTest {
    private final StreamExecutionEnvironment env = environment();

    @ParameterizedTest
    @CsvSource({"1,1", "7,1", "7,3", "4096,1", "4096,2"})
    void statelessStepsKeepTheOrder(int batchSize, int parallelism) {
        env.setBatchSize(batchSize).setParallelism(parallelism);
        DataStream<Long> result = env.fromSequence(1, 9000)
                .filter(n -> n % 3 != 0)
                .map(n -> 10 * n)
                .returns(Long.class)
                .flatMap((Long n, Collector<Long> out) -> {
                    out.collect(n);
                    out.collect(n + 1);
                })
                .returns(Types.LONG)
                .returns(new TypeHint<Long>() {});
        assertThat(run(result))
                .isEqualTo(LongStream.rangeClosed(1, 9000)
                        .filter(n -> n % 3 != 0)
                        .flatMap(n -> LongStream.of(10 * n, 10 * n + 1))
                        .boxed()
                        .toList());
        assertThat(env.getParallelism()).isEqualTo(parallelism);
    }

    @Test
    void nullElementsPass() {
        assertThat(run(env.fromData("a", "").map(text -> text.isEmpty() ? null : text)))
                .containsExactly("a", null);
    }

    @Test
    void aFunctionMayReuseWhatItEmits() {
        Tuple2<String, List<Long>> reused = Tuple2.of("n", new ArrayList<>());
        DataStream<Tuple2<String, List<Long>>> stream = env.fromSequence(1, 3).map(n -> {
            reused.f1.add(n);
            return reused;
        });
        assertThat(run(stream)).hasToString("[(n,[1]), (n,[1, 2]), (n,[1, 2, 3])]");
    }

    @Test
    void aBranchDoesNotSeeWhatAnotherChanges() {
        Tuple1<Integer> original = Tuple1.of(1);
        DataStream<Tuple1<Integer>> source = env.fromData(original, original);
        MapFunction<Tuple1<Integer>, Integer> increment = tuple -> ++tuple.f0;
        List<Integer> first = sink(source.map(increment));
        List<Integer> second = run(source.union(source).map(increment));
        assertThat(first).containsExactly(2, 2);
        assertThat(second).containsExactly(2, 2, 2, 2);
        assertThat(original.f0).isEqualTo(1);
    }

    @Test
    void unionHasTheElementsOfAll() {
        assertThat(run(env.fromData(1, 2).union(env.fromElements(3), env.fromCollection(List.of(4)))))
                .containsExactlyInAnyOrder(1, 2, 3, 4);
        assertThatThrownBy(() -> env.fromData(1).union(environment().fromData(2)))
                .hasMessageContaining("different environments");
    }

    @Test
    void sideOutputsKeepTheirTimestamps() {
        OutputTag<Integer> odd = new OutputTag<>("odd") {};
        SingleOutputStreamOperator<String> split = timed(env.fromData(new Event("a", 5, 1), new Event("b", 6, 2)), 100)
                .process(new ProcessFunction<Event, String>() {
                    @Override
                    public void processElement(Event event, Context context, Collector<String> out) {
                        context.output(new OutputTag<>("unread"), event);
                        if (event.value() % 2 == 1) {
                            context.output(odd, event.value());
                        } else {
                            out.collect(event.key());
                        }
                    }
                });
        List<Integer> odds = sink(split.getSideOutput(new OutputTag<>("odd", Types.INT)));
        List<String> oddTimes = sink(times(split.getSideOutput(odd)));
        assertThat(run(split)).containsExactly("b");
        assertThat(odds).containsExactly(1);
        assertThat(oddTimes).containsExactly("5@none");
    }

    @Test
    void aSideOutputMeetsEachWatermarkInItsPlace() {
        OutputTag<Event> all = new OutputTag<>("all") {};
        Event[] events = {new Event("a", 5, 1), new Event("a", 9, 2), new Event("a", 7, 3)};
        SingleOutputStreamOperator<String> split = timed(env.fromData(events), 0)
                .process(new ProcessFunction<Event, String>() {
                    @Override
                    public void processElement(Event event, Context context, Collector<String> out) {
                        context.output(all, event);
                    }
                });
        assertThat(run(times(split.getSideOutput(all)))).containsExactly("5@none", "9@4", "7@8");
    }

    @Test
    void connectedStreamsShareOneFunction() {
        ConnectedStreams<Integer, String> both = env.fromData(1, 2).connect(env.fromData("a"));
        List<String> mapped = sink(both.map(new CoMapFunction<Integer, String, String>() {
            @Override
            public String map1(Integer value) {
                return "#" + value;
            }

            @Override
            public String map2(String value) {
                return value;
            }
        }));
        List<String> flattened = sink(both.flatMap(new CoFlatMapFunction<Integer, String, String>() {
            @Override
            public void flatMap1(Integer value, Collector<String> out) {}

            @Override
            public void flatMap2(String value, Collector<String> out) {
                out.collect(value);
                out.collect(value);
            }
        }));
        List<String> processed = run(both.process(new CoProcessFunction<Integer, String, String>() {
            @Override
            public void processElement1(Integer value, Context context, Collector<String> out) {
                out.collect(value + " at " + context.timestamp());
            }

            @Override
            public void processElement2(String value, Context context, Collector<String> out) {
                out.collect(value);
            }
        }));
        assertThat(mapped).containsExactlyInAnyOrder("#1", "#2", "a");
        assertThat(flattened).containsExactly("a", "a");
        assertThat(processed).containsExactlyInAnyOrder("1 at null", "2 at null", "a");
    }

    private static final class Numbering extends RichMapFunction<Long, String> {
        private String instance;

        @Override
        public void open(OpenContext context) {
            TaskInfo task = getRuntimeContext().getTaskInfo();
            instance =
                    task.getTaskName() + " " + task.getIndexOfThisSubtask() + "/" + task.getNumberOfParallelSubtasks();
        }

        @Override
        public String map(Long value) {
            return instance;
        }
    }

    @Test
    void eachInstanceHasItsOwnFunction() {
        DataStream<Long> numbers = StreamExecutionEnvironment.createLocalEnvironment(2)
                .fromSequence(1, 50)
                .setParallelism(1);
        List<String> single = sink(numbers.map(new Numbering()).setParallelism(1));
        List<String> keyed = sink(numbers.keyBy(n -> n).map(new Numbering()).name("keyed"));
        assertThat(run(numbers.map(new Numbering()).name("spread"))).containsOnly("spread 0/2", "spread 1/2");
        assertThat(single).containsOnly("Map 0/1");
        assertThat(keyed).containsOnly("keyed 0/2", "keyed 1/2");
    }

    @Test
    void parallelInstancesNeedASerializableFunction() {
        Object local = new Object();
        SingleOutputStreamOperator<String> labels =
                env.fromData(1).map(n -> n + local.toString()).name("label").setParallelism(2);
        assertThat(labels.getName()).isEqualTo("label");
        assertThatThrownBy(env::execute).hasMessageContainingAll("'label'", "java.lang.Object", "setParallelism(1)");
        assertThatThrownBy(() -> env.setParallelism(0)).hasMessageContaining("at least 1");
    }

    @Test
    void uidsAreUnique() {
        env.fromData(1).map(n -> n).uid("same").print().uid("same");
        assertThatThrownBy(env::execute).hasMessageContaining("uid 'same'");
    }
}
