package dev.mullion.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DeadlinesTest {
    @Property(tries = 30, seed = "1")
    void eachNumberIsDueOnceWhenTheWatermarkReachesIt(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 50) int bits) {
        Random random = new Random(seed);
        Deadlines deadlines = new Deadlines();
        Map<Integer, Long> waiting = new HashMap<>();
        long watermark = -(20L << bits);
        for (int number = 0; number < 500; number++) {
            waiting.put(number, watermark + 1 + random.nextLong(1L << bits));
            deadlines.add(number, waiting.get(number));
            long reached = number == 499
                    ? Long.MAX_VALUE
                    : watermark + random.nextLong(1 + (1L << bits) / 2) / (1 + number % 4);
            List<Integer> due = waiting.keySet().stream()
                    .filter(each -> waiting.get(each) <= reached)
                    .toList();

            assertThat(IntStream.of(deadlines.takeDue(reached))).containsExactlyInAnyOrderElementsOf(due);

            due.forEach(waiting::remove);
            watermark = reached;
        }
    }
}
