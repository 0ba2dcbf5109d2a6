package dev.mullion.benchmarks.lambda;

/** A plain class with public fields, which is the kind that Flink serializes fastest. */
public final class Event {
    public long key;
    public long time;
    public long value;

    public Event() {}

    public Event(long key, long time, long value) {
        this.key = key;
        this.time = time;
        this.value = value;
    }

    public Event plus(Event other) {
        return new Event(key, Math.max(time, other.time), value + other.value);
    }
}
