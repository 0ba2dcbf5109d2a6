package dev.mullion.stream.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.engine.clock.Clock;
import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.AggregatingStateDescriptor;
import dev.mullion.stream.function.TaskInfo;
import dev.mullion.stream.runtime.FunctionContext;
import dev.mullion.stream.runtime.object.Keys;
import dev.mullion.stream.state.AggregatingState;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.state.MapState;
import dev.mullion.stream.state.MapStateDescriptor;
import dev.mullion.stream.state.StateDescriptor;
import dev.mullion.stream.state.StateTtlConfig;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.time.ManualClock;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyedStatesTest {
    private final ManualClock clock = new ManualClock();
    private final KeyedStates states = new KeyedStates(clock);

    @BeforeEach
    void selectAKey() {
        states.select("a", Keys.hash("a"));
    }

    private static <D extends StateDescriptor<?, ?>> D lasting(long millis, D descriptor) {
        if (millis > 0) {
            descriptor.enableTimeToLive(StateTtlConfig.newBuilder(Duration.ofMillis(millis))
                    .updateTtlOnCreateAndWrite()
                    .neverReturnExpired()
                    .build());
        }
        return descriptor;
    }

    private int keysLeft() {
        states.release();
        return states.size();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 10})
    void aListCanBeReplacedAndEmptied(long timeToLive) throws Exception {
        ListState<Integer> list =
                states.getListState(lasting(timeToLive, new ListStateDescriptor<>("list", Integer.class)));
        assertThat(list.get()).isEmpty();
        list.add(1);
        list.addAll(List.of(2, 3));
        assertThat(list.get()).containsExactly(1, 2, 3);
        list.update(List.of(4));
        assertThat(keysLeft()).isEqualTo(1);
        selectAKey();
        Iterator<Integer> items = list.get().iterator();
        assertThat(items.next()).isEqualTo(4);
        items.remove();
        assertThat(keysLeft()).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 10})
    void aMapCanBeChangedThroughItsViews(long timeToLive) throws Exception {
        MapState<String, Integer> map =
                states.getMapState(lasting(timeToLive, new MapStateDescriptor<>("map", String.class, Integer.class)));
        assertThat(map.isEmpty()).isTrue();
        map.remove("x");
        map.putAll(Map.of("x", 1, "y", 2));
        map.put("none", null);
        assertThat(List.of(map.contains("x"), map.contains("none"), map.contains("z"), map.isEmpty()))
                .containsExactly(true, true, false, false);
        map.remove("none");
        map.entries().forEach(entry -> entry.setValue(10 * entry.getValue()));
        assertThat(map.keys()).containsExactlyInAnyOrder("x", "y");
        assertThat(map.values()).containsExactlyInAnyOrder(10, 20);
        map.remove("x");
        Iterator<Map.Entry<String, Integer>> entries = map.iterator();
        assertThat(entries.next()).isEqualTo(Map.entry("y", 20));
        entries.remove();
        assertThat(keysLeft()).isZero();
    }

    @Test
    void anAggregatingStateGivesItsResult() throws Exception {
        AggregateFunction<String, StringBuilder, String> joining = new AggregateFunction<>() {
            @Override
            public StringBuilder createAccumulator() {
                return new StringBuilder(">");
            }

            @Override
            public StringBuilder add(String value, StringBuilder text) {
                return text.append(value);
            }

            @Override
            public String getResult(StringBuilder text) {
                return text.toString();
            }

            @Override
            public StringBuilder merge(StringBuilder first, StringBuilder second) {
                return first.append(second);
            }
        };
        AggregatingState<String, String> text = new FunctionContext(new TaskInfo("test", 0, 1), states)
                .getAggregatingState(new AggregatingStateDescriptor<>("text", joining, StringBuilder.class));
        text.add("a");
        text.add("b");
        assertThat(text.get()).isEqualTo(">ab");
        text.clear();
        assertThat(text.get()).isNull();
        assertThat(keysLeft()).isZero();
    }

    @Test
    void entriesExpireOneByOneAndAreFreedWithoutBeingRead() throws Exception {
        ValueState<Integer> value = states.getState(lasting(10, new ValueStateDescriptor<Integer>("value")));
        ListState<Integer> list = states.getListState(lasting(10, new ListStateDescriptor<Integer>("list")));
        MapState<Integer, Integer> map =
                states.getMapState(lasting(10, new MapStateDescriptor<Integer, Integer>("map")));
        for (int i = 1; i <= 2; i++) {
            value.update(i);
            list.add(i);
            map.put(i, i);
            clock.advance(5);
        }
        assertThat(value.value()).isEqualTo(2);
        assertThat(map.get(1)).isNull();
        assertThat(map.contains(1)).isFalse();
        assertThat(map.keys()).containsExactly(2);
        assertThat(list.get()).containsExactly(2);
        assertThat(keysLeft()).isEqualTo(1);
        while (states.nextExpiry() <= 25) {
            clock.advanceTo(states.nextExpiry());
            assertThat(states.expireNext(clock.millis())).isTrue();
        }
        assertThat(states.size()).isZero();
        assertThat(states.nextExpiry()).isEqualTo(Clock.NEVER);
    }

    @Test
    void readingCanRenew() throws IOException {
        ValueStateDescriptor<Integer> descriptor = new ValueStateDescriptor<>("value");
        descriptor.enableTimeToLive(StateTtlConfig.newBuilder(Duration.ofMillis(10))
                .updateTtlOnReadAndWrite()
                .setStateVisibility(StateTtlConfig.StateVisibility.NeverReturnExpired)
                .build());
        ValueState<Integer> value = states.getState(descriptor);
        value.update(1);
        List<Integer> read = new ArrayList<>();
        for (long pause : new long[] {9, 9, 10}) {
            clock.advance(pause);
            read.add(value.value());
        }
        assertThat(read).containsExactly(1, 1, null);
    }

    @Test
    void aKeyIsHeldUntilItsLastTimerIsGone() {
        KeyedTimers timers = new KeyedTimers(states);
        LongStream.of(5, 6, 6).forEach(timers::register);
        timers.delete(5);
        timers.register(6);
        assertThat(keysLeft()).isEqualTo(1);
        assertThat(timers.selectNext()).isEqualTo("a");
        assertThat(keysLeft()).isZero();
        assertThat(timers.isDue(Long.MAX_VALUE)).isFalse();
    }

    @Test
    void misuseIsNamed() {
        ValueState<Integer> value = states.getState(new ValueStateDescriptor<>("one"));
        assertThatThrownBy(() -> states.getListState(new ListStateDescriptor<>("one")))
                .hasMessageContaining("'one' exists as another kind");
        states.release();
        assertThatThrownBy(value::value).hasMessageContaining("only while an element or a timer");
    }
}
