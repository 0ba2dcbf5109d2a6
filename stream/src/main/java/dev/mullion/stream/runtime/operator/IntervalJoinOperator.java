package dev.mullion.stream.runtime.operator;

import static java.util.Objects.requireNonNull;

import dev.mullion.stream.function.KeyedStateStore;
import dev.mullion.stream.function.OutputTag;
import dev.mullion.stream.function.ProcessJoinFunction;
import dev.mullion.stream.runtime.ElementOperator;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.stream.runtime.EntryKind;
import dev.mullion.stream.runtime.KeyTable;
import dev.mullion.stream.runtime.Millis;
import dev.mullion.stream.runtime.StateRows;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.TimerQueue;
import dev.mullion.stream.runtime.state.KeyedStates;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Pairs the elements of one key where the right one's time is from {@code lower} to {@code upper} after the left one's. */
public final class IntervalJoinOperator<L, R, OUT> extends ElementOperator<OUT> {
    private static final int LEFT = 0;
    private static final int RIGHT = 1;

    private final Interval interval;
    private final ProcessJoinFunction<L, R, OUT> function;
    private final ProcessJoinFunction<L, R, OUT>.Context pair;
    private final KeyedStates states;
    /** For each input, each key's elements by their time. */
    private final List<KeyTable<NavigableMap<Long, List<Object>>>> held = List.of(new KeyTable<>(), new KeyTable<>());

    private final TimerQueue<Held> expiries = new TimerQueue<>();
    private long leftTimestamp;
    private long rightTimestamp;

    /** Both bounds are inclusive. A tag names the side output for that input's late elements. */
    public record Interval(
            long lower,
            long upper,
            @Nullable OutputTag<?> leftLate,
            @Nullable OutputTag<?> rightLate) implements Serializable {}

    private record Held(int input, int id, long timestamp) {}

    public IntervalJoinOperator(StepContext context, Interval interval, ProcessJoinFunction<L, R, OUT> joiner) {
        super(context);
        this.interval = interval;
        states = new KeyedStates(context.runner().clock());
        function = context.own(joiner);
        pair = function.new Context() {
            @Override
            public long getLeftTimestamp() {
                return leftTimestamp;
            }

            @Override
            public long getRightTimestamp() {
                return rightTimestamp;
            }

            @Override
            public long getTimestamp() {
                return out.timestamp();
            }

            @Override
            public <X> void output(OutputTag<X> tag, X value) {
                out.output(tag, value);
            }
        };
    }

    @Override
    protected KeyedStateStore states() {
        return states;
    }

    @Override
    protected void process(int input, Object element, long timestamp) throws Exception {
        if (timestamp == Elements.NO_TIMESTAMP) {
            throw new IllegalStateException(
                    "An element has no timestamp. Call assignTimestampsAndWatermarks on both streams.");
        }
        if (timestamp < currentWatermark()) {
            OutputTag<?> tag = input == LEFT ? interval.leftLate : interval.rightLate;
            if (tag != null) {
                out.output(Elements.<OutputTag<Object>>cast(tag), element);
            }
            out.dropLate(element, timestamp);
            return;
        }
        hold(input, key(), hash(), timestamp).add(element);
        KeyTable<NavigableMap<Long, List<Object>>> others = held.get(input == LEFT ? RIGHT : LEFT);
        int id = others.find(key(), hash());
        long from = Millis.plus(timestamp, input == LEFT ? interval.lower : -interval.upper);
        long to = lastPartner(input, timestamp);
        if (id != KeyTable.ABSENT && from <= to) {
            states.select(key(), hash());
            for (var partners : requireNonNull(others.value(id))
                    .subMap(from, true, to, true)
                    .entrySet()) {
                leftTimestamp = input == LEFT ? timestamp : partners.getKey();
                rightTimestamp = input == LEFT ? partners.getKey() : timestamp;
                out.setTimestamp(Math.max(leftTimestamp, rightTimestamp));
                for (Object partner : partners.getValue()) {
                    function.processElement(
                            Elements.cast(input == LEFT ? element : partner),
                            Elements.cast(input == LEFT ? partner : element),
                            pair,
                            out);
                }
            }
            states.release();
        }
    }

    private long lastPartner(int input, long timestamp) {
        return Millis.plus(timestamp, input == LEFT ? interval.upper : -interval.lower);
    }

    private List<Object> hold(int input, Object key, long hash, long timestamp) {
        KeyTable<NavigableMap<Long, List<Object>>> table = held.get(input);
        int id = table.findOrAdd(key, hash);
        NavigableMap<Long, List<Object>> byTime = table.value(id);
        if (byTime == null) {
            byTime = new TreeMap<>();
            table.setValue(id, byTime);
        }
        return byTime.computeIfAbsent(timestamp, absent -> {
            // A partner exactly at the watermark is not late, so the elements stay one millisecond longer.
            expiries.add(Millis.plus(lastPartner(input, timestamp), 1), new Held(input, id, timestamp));
            return new ArrayList<>(1);
        });
    }

    @Override
    protected boolean fireEventTimer(long watermark) {
        if (!expiries.isDue(watermark)) {
            return false;
        }
        Held expired = expiries.poll().target();
        NavigableMap<Long, List<Object>> byTime =
                requireNonNull(held.get(expired.input).value(expired.id));
        byTime.remove(expired.timestamp);
        if (byTime.isEmpty()) {
            held.get(expired.input).remove(expired.id);
        }
        return true;
    }

    @Override
    public long nextTimer() {
        return states.nextExpiry();
    }

    @Override
    protected boolean fireProcessingTimer(long now) {
        return states.expireNext(now);
    }

    @Override
    protected void snapshotEntries(StateRows rows) {
        states.snapshot(rows);
        for (int input : new int[] {LEFT, RIGHT}) {
            KeyTable<NavigableMap<Long, List<Object>>> table = held.get(input);
            table.forEach(id -> requireNonNull(table.value(id)).forEach((timestamp, elements) -> {
                ObjectWriter entry = rows.add(EntryKind.UNPAIRED, table.key(id), table.hash(id));
                entry.writeCount(input);
                entry.writeLong(timestamp);
                entry.writeEach(elements);
            }));
        }
    }

    @Override
    protected void restoreEntry(EntryKind kind, Object key, long hash, ObjectReader rest) {
        if (kind == EntryKind.UNPAIRED) {
            List<Object> elements = hold(rest.readCount(), key, hash, rest.readLong());
            rest.readEach(elements);
        } else {
            states.restore(key, hash, rest);
        }
    }
}
