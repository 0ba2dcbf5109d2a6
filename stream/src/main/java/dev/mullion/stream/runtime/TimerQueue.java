package dev.mullion.stream.runtime;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Timers in the order of their times, and of their adding within one time. Timers of one time mostly share one place in
 * the heap, so the million that end a window cost a constant each.
 */
public final class TimerQueue<T> {
    private static final int RECENT_BITS = 8;

    private final List<Bucket<T>> heap = new ArrayList<>();
    /** Some of the buckets by their time. Of several with one time it has the newest or none, which keeps the order. */
    private final List<@Nullable Bucket<T>> recent =
            new ArrayList<>(Collections.<@Nullable Bucket<T>>nCopies(1 << RECENT_BITS, null));

    private long bucketsMade;
    private long nextTime = Long.MAX_VALUE;

    /** A timer that is set, until it is polled or cancelled. */
    public static final class Timer<T> {
        private final T target;
        private final Bucket<T> bucket;
        private @Nullable Timer<T> previous;
        private @Nullable Timer<T> next;

        private Timer(T target, Bucket<T> bucket) {
            this.target = target;
            this.bucket = bucket;
        }

        public long time() {
            return bucket.time;
        }

        public T target() {
            return target;
        }
    }

    private static final class Bucket<T> {
        final long time;
        final long number;
        int position;

        @Nullable
        Timer<T> first;

        @Nullable
        Timer<T> last;

        Bucket(long time, long number) {
            this.time = time;
            this.number = number;
        }

        boolean isBefore(Bucket<T> other) {
            return time < other.time || (time == other.time && number < other.number);
        }
    }

    public boolean isEmpty() {
        return heap.isEmpty();
    }

    /** The earliest time, or {@code Long.MAX_VALUE} if there is no timer. */
    public long nextTime() {
        return nextTime;
    }

    public boolean isDue(long now) {
        return nextTime <= now && !heap.isEmpty();
    }

    @CanIgnoreReturnValue
    public Timer<T> add(long time, T target) {
        Bucket<T> bucket = recent.get(slot(time));
        if (bucket == null || bucket.time != time) {
            bucket = new Bucket<>(time, bucketsMade++);
            recent.set(slot(time), bucket);
            heap.add(bucket);
            settle(bucket, heap.size() - 1);
        }
        Timer<T> timer = new Timer<>(target, bucket);
        timer.previous = bucket.last;
        if (bucket.last == null) {
            bucket.first = timer;
        } else {
            bucket.last.next = timer;
        }
        bucket.last = timer;
        return timer;
    }

    /** Takes the first timer. There is one. */
    public Timer<T> poll() {
        Timer<T> timer = requireNonNull(heap.getFirst().first);
        cancel(timer);
        return timer;
    }

    /** Removes a timer, unless it is gone already. */
    public void cancel(Timer<T> timer) {
        Bucket<T> bucket = timer.bucket;
        if (timer.previous != null) {
            timer.previous.next = timer.next;
        } else if (bucket.first == timer) {
            bucket.first = timer.next;
        } else {
            return;
        }
        if (timer.next == null) {
            bucket.last = timer.previous;
        } else {
            timer.next.previous = timer.previous;
        }
        timer.previous = null;
        timer.next = null;
        if (bucket.first == null) {
            remove(bucket);
        }
    }

    private static int slot(long time) {
        return (int) ((time * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - RECENT_BITS));
    }

    private void remove(Bucket<T> bucket) {
        if (recent.get(slot(bucket.time)) == bucket) {
            recent.set(slot(bucket.time), null);
        }
        Bucket<T> last = heap.removeLast();
        if (last != bucket) {
            settle(last, bucket.position);
        } else if (heap.isEmpty()) {
            nextTime = Long.MAX_VALUE;
        }
    }

    /** Puts a bucket in the heap, moving it up or down from a place that is free. */
    private void settle(Bucket<T> bucket, int free) {
        int position = free;
        while (position > 0 && bucket.isBefore(heap.get((position - 1) / 2))) {
            put(heap.get((position - 1) / 2), position);
            position = (position - 1) / 2;
        }
        for (int child = 2 * position + 1; position >= free && child < heap.size(); child = 2 * position + 1) {
            if (child + 1 < heap.size() && heap.get(child + 1).isBefore(heap.get(child))) {
                child++;
            }
            if (!heap.get(child).isBefore(bucket)) {
                break;
            }
            put(heap.get(child), position);
            position = child;
        }
        put(bucket, position);
        nextTime = heap.getFirst().time;
    }

    private void put(Bucket<T> bucket, int position) {
        heap.set(position, bucket);
        bucket.position = position;
    }
}
