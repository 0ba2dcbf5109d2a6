package dev.mullion.stream.runtime.state;

import dev.mullion.columns.vector.Growth;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.clock.Clock;
import dev.mullion.stream.function.AggregatingStateDescriptor;
import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.ReducingStateDescriptor;
import dev.mullion.stream.runtime.EntryKind;
import dev.mullion.stream.runtime.KeyTable;
import dev.mullion.stream.runtime.StateRows;
import dev.mullion.stream.runtime.TimerQueue;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import dev.mullion.stream.state.AggregatingState;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import dev.mullion.stream.state.MapState;
import dev.mullion.stream.state.MapStateDescriptor;
import dev.mullion.stream.state.ReducingState;
import dev.mullion.stream.state.StateDescriptor;
import dev.mullion.stream.state.StateTtlConfig;
import dev.mullion.stream.state.ValueState;
import dev.mullion.stream.state.ValueStateDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The state of one operator instance, for keys of any kind. Between {@link #select} and {@link #release} the handles show
 * one key's state. A key is forgotten as soon as it has no state and no timer.
 */
public final class KeyedStates implements KeyedStateStore {
    private final Clock clock;
    private final KeyTable<Object> keys = new KeyTable<>();
    private final List<StateColumn> columns = new ArrayList<>();
    private final TimerQueue<StateColumn.Lease> cleanup = new TimerQueue<>();
    /** The number of timers that each key has. */
    private int[] holds = new int[0];

    private int current = KeyTable.ABSENT;
    private boolean mayBeEmpty;

    /** Starts the stored entry of one of the keys. */
    public interface Entries {
        ObjectWriter add(Object key, long hash);
    }

    public KeyedStates(Clock clock) {
        this.clock = clock;
    }

    /** The number of keys that are held. */
    public int size() {
        return keys.size();
    }

    /** See {@link KeyTable#prefetch}. */
    public void prefetch(long[] hashes, int from, int to) {
        int[] ids = keys.prefetch(hashes, from, to);
        for (StateColumn column : columns) {
            column.prefetch(ids);
        }
    }

    public void select(Object key, long hash) {
        current = keys.find(key, hash);
        if (current == KeyTable.ABSENT) {
            current = keys.add(key, hash);
            mayBeEmpty = true;
        }
    }

    public void release() {
        if (mayBeEmpty) {
            mayBeEmpty = false;
            boolean isEmpty = current >= holds.length || holds[current] == 0;
            for (StateColumn column : columns) {
                isEmpty &= column.dropIfEmpty(current);
            }
            if (isEmpty) {
                keys.remove(current);
            }
        }
        current = KeyTable.ABSENT;
    }

    /** Clears every state of the selected key. */
    public void clearAll() {
        columns.forEach(this::clear);
    }

    /** The clock's time at which {@link #expireNext} has work. */
    public long nextExpiry() {
        return cleanup.nextTime();
    }

    /** Frees one entry's expired values, or returns false if none is due. No key is selected. */
    public boolean expireNext(long now) {
        if (!cleanup.isDue(now)) {
            return false;
        }
        StateColumn.Lease lease = cleanup.poll().target();
        current = lease.id();
        lease.column().endLease(current);
        mayBeEmpty = true;
        release();
        return true;
    }

    public void snapshot(StateRows rows) {
        snapshot((key, hash) -> rows.add(EntryKind.KEY_STATE, key, hash));
    }

    public void snapshot(Entries entries) {
        for (StateColumn column : columns) {
            keys.forEach(id -> {
                if (column.get(id) != null) {
                    ObjectWriter entry = entries.add(keys.key(id), keys.hash(id));
                    entry.writeLabel(column.name);
                    entry.writeCount(column.kind.ordinal());
                    entry.writeLong(column.lifetime.millis());
                    column.write(id, entry);
                }
            });
        }
    }

    public void restore(Object key, long hash, ObjectReader rest) {
        String name = rest.readLabel();
        StateColumn.Kind kind = StateColumn.Kind.values()[rest.readCount()];
        StateColumn column = column(name, kind, rest.readLong(), CheckpointErrors::ofAnotherJob);
        column.read(keys.findOrAdd(key, hash), rest);
    }

    @Override
    public <T> ValueState<T> getState(ValueStateDescriptor<T> descriptor) {
        return new StoredValue<>(handle(descriptor, StateColumn.Kind.VALUE));
    }

    @Override
    public <T> ListState<T> getListState(ListStateDescriptor<T> descriptor) {
        return new StoredList<>(handle(descriptor, StateColumn.Kind.LIST));
    }

    @Override
    public <K, V> MapState<K, V> getMapState(MapStateDescriptor<K, V> descriptor) {
        return new StoredMap<>(handle(descriptor, StateColumn.Kind.MAP));
    }

    @Override
    public <T> ReducingState<T> getReducingState(ReducingStateDescriptor<T> descriptor) {
        return new StoredValue.Reducing<>(
                new StoredValue<>(handle(descriptor, StateColumn.Kind.VALUE)), descriptor.getReduceFunction());
    }

    @Override
    public <IN, ACC, OUT> AggregatingState<IN, OUT> getAggregatingState(
            AggregatingStateDescriptor<IN, ACC, OUT> descriptor) {
        return new StoredValue.Aggregating<>(
                new StoredValue<>(handle(descriptor, StateColumn.Kind.VALUE)), descriptor.getAggregateFunction());
    }

    KeyTable<Object> keys() {
        return keys;
    }

    int current() {
        if (current == KeyTable.ABSENT) {
            throw new IllegalStateException("State can be used only while an element or a timer gives it a key.");
        }
        return current;
    }

    void select(int id) {
        current = id;
    }

    /** Counts a timer of the selected key in or out. */
    void hold(int change) {
        if (current >= holds.length) {
            holds = Growth.ensure(holds, current + 1);
        }
        holds[current] += change;
        mayBeEmpty |= holds[current] == 0;
    }

    private void clear(StateColumn column) {
        column.clear(current());
        mayBeEmpty = true;
    }

    private Handle handle(StateDescriptor<?, ?> descriptor, StateColumn.Kind kind) {
        StateTtlConfig ttl = descriptor.getTtlConfig();
        long millis = ttl == null ? Lifetime.FOR_EVER : ttl.getTimeToLive().toMillis();
        boolean renewsOnRead = ttl != null && ttl.getUpdateType() == StateTtlConfig.UpdateType.OnReadAndWrite;
        return new Handle(
                column(descriptor.getName(), kind, millis, IllegalStateException::new),
                new Lifetime(clock, millis, renewsOnRead));
    }

    private StateColumn column(
            String name, StateColumn.Kind kind, long timeToLive, Function<String, RuntimeException> error) {
        for (StateColumn column : columns) {
            if (column.name.equals(name)) {
                if (column.kind != kind || column.lifetime.millis() != timeToLive) {
                    throw error.apply("The state '" + name + "' exists as another kind, or with another time to live.");
                }
                return column;
            }
        }
        columns.add(new StateColumn(name, kind, new Lifetime(clock, timeToLive, false), cleanup));
        return columns.getLast();
    }

    /** The selected key's entry in one state. */
    final class Handle {
        final Lifetime lifetime;
        private final StateColumn column;

        private Handle(StateColumn column, Lifetime lifetime) {
            this.column = column;
            this.lifetime = lifetime;
        }

        @Nullable
        Object get() {
            return column.get(current());
        }

        /** As {@link #get}, for a caller that may empty the list or map. */
        @Nullable
        Object getToShrink() {
            Object entry = get();
            mayBeEmpty = true;
            return entry;
        }

        void set(Object entry) {
            column.set(current(), entry);
        }

        void clear() {
            KeyedStates.this.clear(column);
        }
    }
}
