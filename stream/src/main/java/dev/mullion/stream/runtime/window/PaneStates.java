package dev.mullion.stream.runtime.window;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.engine.clock.Clock;
import dev.mullion.stream.function.AggregateFunction;
import dev.mullion.stream.function.AggregatingStateDescriptor;
import dev.mullion.stream.function.ReduceFunction;
import dev.mullion.stream.function.ReducingStateDescriptor;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.EntryKind;
import dev.mullion.stream.runtime.StateRows;
import dev.mullion.stream.runtime.object.Keys;
import dev.mullion.stream.runtime.state.KeyedStates;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.state.MapStateDescriptor;
import dev.mullion.stream.state.State;
import dev.mullion.stream.state.StateDescriptor;
import dev.mullion.stream.state.StateTtlConfig;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import dev.mullion.stream.window.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state that triggers and functions keep: of each key, and of each key and window. */
final class PaneStates {
    final KeyedStates ofKeys;
    private final KeyedStates ofWindows;
    private final Panes panes;

    /** The pane whose window is selected. */
    private @Nullable Pane selected;

    private record Scope(Object key, Window window) {
        long hash(long keyHash) {
            return 31 * keyHash + window.hashCode();
        }
    }

    PaneStates(Clock clock, Panes panes) {
        ofKeys = new KeyedStates(clock);
        ofWindows = new KeyedStates(clock);
        this.panes = panes;
    }

    /** The state of the pane's key and window, until another is asked for or it is released. */
    @CanIgnoreReturnValue
    KeyedStates of(Pane pane) {
        if (selected != pane) {
            release();
            Scope scope = new Scope(panes.key(pane.key), pane.window());
            ofWindows.select(scope, scope.hash(panes.hash(pane.key)));
            selected = pane;
        }
        return ofWindows;
    }

    void release() {
        if (selected != null) {
            ofWindows.release();
            selected = null;
        }
    }

    void clear(Pane pane) {
        if (ofWindows.size() > 0) {
            of(pane).clearAll();
            release();
        }
    }

    <S extends State> S get(Pane pane, StateDescriptor<S, ?> descriptor) {
        KeyedStates store = of(pane);
        StateDescriptor<?, ?> any = descriptor;
        State state = switch (any) {
            case ValueStateDescriptor<?> value -> store.getState(value);
            case ListStateDescriptor<?> list -> store.getListState(list);
            case MapStateDescriptor<?, ?> map -> store.getMapState(map);
            case ReducingStateDescriptor<?> reducing -> store.getReducingState(reducing);
            case AggregatingStateDescriptor<?, ?, ?> aggregating -> store.getAggregatingState(aggregating);
            default ->
                throw new IllegalArgumentException(
                        "There is no state for a " + any.getClass().getName() + ".");
        };
        return Elements.cast(state);
    }

    /** Moves one state of all the parts into the pane that they have become. */
    void merge(List<Pane> parts, Pane merged, StateDescriptor<?, ?> descriptor) throws Exception {
        switch (descriptor) {
            case ListStateDescriptor<?> list -> mergeLists(parts, merged, list);
            case ReducingStateDescriptor<?> reducing ->
                mergeValues(parts, merged, reducing, Elements.cast(reducing.getReduceFunction()));
            case AggregatingStateDescriptor<?, ?, ?> aggregating -> {
                AggregateFunction<?, Object, ?> function = Elements.cast(aggregating.getAggregateFunction());
                mergeValues(parts, merged, aggregating, function::merge);
            }
            default ->
                throw new IllegalArgumentException("The state '" + descriptor.getName()
                        + "' cannot be merged. Only list, reducing and aggregating state can.");
        }
    }

    private <T> void mergeLists(List<Pane> parts, Pane merged, ListStateDescriptor<T> descriptor) throws Exception {
        List<T> all = new ArrayList<>();
        for (Pane part : parts) {
            ListState<T> state = of(part).getListState(descriptor);
            state.get().forEach(all::add);
            state.clear();
        }
        of(merged).getListState(descriptor).addAll(all);
    }

    /** A reducing or aggregating state is stored as a value state of the same name, which holds its accumulator. */
    private void mergeValues(
            List<Pane> parts, Pane merged, StateDescriptor<?, ?> descriptor, ReduceFunction<Object> function)
            throws Exception {
        ValueStateDescriptor<Object> accumulator = new ValueStateDescriptor<>(descriptor.getName());
        StateTtlConfig timeToLive = descriptor.getTtlConfig();
        if (timeToLive != null) {
            accumulator.enableTimeToLive(timeToLive);
        }
        Object result = null;
        for (Pane part : parts) {
            ValueState<Object> state = of(part).getState(accumulator);
            Object value = state.value();
            if (value != null) {
                result = result == null ? value : function.reduce(result, value);
                state.clear();
            }
        }
        if (result != null) {
            of(merged).getState(accumulator).update(result);
        }
    }

    long nextExpiry() {
        return Math.min(ofKeys.nextExpiry(), ofWindows.nextExpiry());
    }

    boolean expireNext(long now) {
        return ofKeys.expireNext(now) || ofWindows.expireNext(now);
    }

    /** A window's state is filed under its key alone, so that the two are restored to the same instance. */
    void snapshot(StateRows rows) {
        ofKeys.snapshot(rows);
        ofWindows.snapshot((key, hash) -> {
            Scope scope = (Scope) key;
            ObjectWriter entry = rows.add(EntryKind.WINDOW_STATE, scope.key, Keys.hash(scope.key));
            entry.writeObject(scope.window);
            return entry;
        });
    }

    void restore(EntryKind kind, Object key, long hash, ObjectReader rest) {
        if (kind == EntryKind.WINDOW_STATE) {
            Scope scope = new Scope(key, (Window) rest.readObject());
            ofWindows.restore(scope, scope.hash(hash), rest);
        } else {
            ofKeys.restore(key, hash, rest);
        }
    }
}
