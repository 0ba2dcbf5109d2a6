package dev.mullion.stream.runtime.state;

import static java.util.Objects.requireNonNull;

import dev.mullion.stream.runtime.EntryKind;
import dev.mullion.stream.runtime.KeyTable;
import dev.mullion.stream.runtime.StateRows;
import dev.mullion.stream.runtime.TimerQueue;
import dev.mullion.stream.runtime.stored.ObjectReader;

/** The timers that a function has set in one of the two times: for each key, at most one for each time. */
public final class KeyedTimers {
    private final KeyedStates states;
    private final TimerQueue<Mark> queue = new TimerQueue<>();
    /** Most keys have a single timer, which is found here without hashing. */
    private final ById<TimerQueue.Timer<Mark>> single = new ById<>();

    private final KeyTable<TimerQueue.Timer<Mark>> further = new KeyTable<>();

    private record Mark(int id, long time) {
        long hash() {
            return time * 0x9E3779B97F4A7C15L + id;
        }
    }

    public KeyedTimers(KeyedStates states) {
        this.states = states;
    }

    /** Sets a timer for the selected key. */
    public void register(long time) {
        Mark mark = new Mark(states.current(), time);
        TimerQueue.Timer<Mark> first = single.get(mark.id);
        if ((first != null && first.time() == time)
                || (further.size() > 0 && further.find(mark, mark.hash()) != KeyTable.ABSENT)) {
            return;
        }
        TimerQueue.Timer<Mark> timer = queue.add(time, mark);
        if (first == null) {
            single.set(mark.id, timer);
        } else {
            further.setValue(further.add(mark, mark.hash()), timer);
        }
        states.hold(1);
    }

    public void delete(long time) {
        Mark mark = new Mark(states.current(), time);
        TimerQueue.Timer<Mark> timer = single.get(mark.id);
        if (timer != null && timer.time() == time) {
            single.set(mark.id, null);
        } else {
            int found = further.find(mark, mark.hash());
            if (found == KeyTable.ABSENT) {
                return;
            }
            timer = requireNonNull(further.value(found));
            further.remove(found);
        }
        queue.cancel(timer);
        states.hold(-1);
    }

    public long nextTime() {
        return queue.nextTime();
    }

    public boolean isDue(long now) {
        return queue.isDue(now);
    }

    /** Takes the first timer, selects its key and returns that. */
    public Object selectNext() {
        Mark mark = queue.poll().target();
        states.select(mark.id);
        delete(mark.time);
        return states.keys().key(mark.id);
    }

    public void snapshot(StateRows rows, EntryKind kind) {
        if (queue.isEmpty()) {
            return;
        }
        KeyTable<Object> keys = states.keys();
        keys.forEach(id -> {
            TimerQueue.Timer<Mark> timer = single.get(id);
            if (timer != null) {
                rows.add(kind, keys.key(id), keys.hash(id)).writeLong(timer.time());
            }
        });
        further.forEach(id -> {
            Mark mark = (Mark) further.key(id);
            rows.add(kind, keys.key(mark.id), keys.hash(mark.id)).writeLong(mark.time);
        });
    }

    public void restore(Object key, long hash, ObjectReader rest) {
        states.select(key, hash);
        register(rest.readLong());
        states.release();
    }
}
