package dev.mullion.benchmarks.lambda;

import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * One job of the {@code lambda} suite. Each key has an event about once a second of event time. No answer depends on
 * the order in which parallel sources deliver them.
 */
public record Workload(Kind kind, int keys, long events) implements Serializable {
    /** No event is as far behind as this. */
    public static final Duration DISORDER = Duration.ofMillis(100);

    public static final Duration TUMBLING_SIZE = Duration.ofSeconds(5);
    public static final Duration SLIDING_SIZE = Duration.ofSeconds(10);
    public static final Duration SLIDE = Duration.ofSeconds(1);
    public static final Duration SESSION_GAP = Duration.ofSeconds(2);
    public static final int COUNT = 10;

    /** What is done with the keyed events. */
    public enum Kind {
        TUMBLING,
        SLIDING,
        SESSION,
        COUNT,
        PROCESS
    }

    /** Reads {@code KIND KEYS EVENTS}. */
    public static Workload parse(String statement) {
        String[] words = statement.strip().split(" +");
        if (words.length != 3) {
            throw new IllegalArgumentException("A job is KIND KEYS EVENTS, not: " + statement.strip());
        }
        return new Workload(
                Kind.valueOf(words[0].toUpperCase(Locale.ROOT)), Integer.parseInt(words[1]), Long.parseLong(words[2]));
    }

    public Event event(long index) {
        long random = scramble(index);
        long key = ((random >>> 32) * keys) >>> 32;
        long delay = ((random & 0xFFFF) * DISORDER.toMillis()) >>> 16;
        return new Event(key, index * 1000 / keys + delay, 1 + (key & 7));
    }

    /** The keyed process function: given a key's total after an event, whether to emit it. */
    public static boolean isRound(long total) {
        return total % 10 == 0;
    }

    /** A hash of one result. Which events share a count window depends on their order, so its time is left out. */
    public long digest(Event result) {
        long time = kind == Kind.COUNT || kind == Kind.PROCESS ? 0 : result.time;
        return scramble(scramble(scramble(result.key) + time) + result.value);
    }

    static long scramble(long seed) {
        return new SplittableRandom(seed).nextLong();
    }
}
