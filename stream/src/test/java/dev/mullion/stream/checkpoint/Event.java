package dev.mullion.stream.checkpoint;

import dev.mullion.stream.watermark.WatermarkStrategy;
import java.time.Duration;
import java.util.SplittableRandom;

/** A seeded event. The checkpoint among the resources holds this class, so its name and fields stay as they are. */
record Event(long id, String key, long time) {
    static final int COUNT = 3000;
    static final WatermarkStrategy<Event> TIMES = WatermarkStrategy.<Event>forBoundedOutOfOrderness(
                    Duration.ofSeconds(1))
            .withTimestampAssigner((event, before) -> event.time);

    /** If {@code mayBeLate}, about one in twenty is further behind than the watermark allows. */
    static Event of(long id, boolean mayBeLate) {
        SplittableRandom random = new SplittableRandom(id);
        String key = "key" + random.nextInt(20);
        int delay = random.nextInt(mayBeLate && random.nextInt(20) == 0 ? 9000 : 800);
        return new Event(id, key, 1_000_000 + 50 * id - delay);
    }

    Event plus(Event other) {
        return new Event(id + other.id, key, Math.max(time, other.time));
    }
}
