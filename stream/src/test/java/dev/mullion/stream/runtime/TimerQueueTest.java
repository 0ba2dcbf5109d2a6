package dev.mullion.stream.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimerQueueTest {
    @ParameterizedTest
    @ValueSource(ints = {5, 2000})
    void firesByTimeAndThenByAdding(int times) {
        Random random = new Random(times);
        TimerQueue<Integer> queue = new TimerQueue<>();
        TreeSet<TimerQueue.Timer<Integer>> model =
                new TreeSet<>(Comparator.<TimerQueue.Timer<Integer>>comparingLong(TimerQueue.Timer::time)
                        .thenComparing(TimerQueue.Timer::target));
        List<TimerQueue.Timer<Integer>> made = new ArrayList<>();
        for (int step = 0; step < 30_000; step++) {
            int action = model.isEmpty() ? 0 : random.nextInt(5);
            if (action < 3) {
                made.add(queue.add(random.nextInt(times), step));
                model.add(made.getLast());
            } else if (action == 3) {
                assertThat(queue.poll()).isSameAs(model.pollFirst());
            } else {
                TimerQueue.Timer<Integer> any = made.get(random.nextInt(made.size()));
                queue.cancel(any);
                model.remove(any);
            }
            assertThat(queue.nextTime())
                    .isEqualTo(model.isEmpty() ? Long.MAX_VALUE : model.first().time());
        }
        List<TimerQueue.Timer<Integer>> left = new ArrayList<>();
        while (!queue.isEmpty()) {
            left.add(queue.poll());
        }
        assertThat(left).isEqualTo(List.copyOf(model));
    }

    @Test
    void anEmptyQueueIsNeverDue() {
        TimerQueue<String> queue = new TimerQueue<>();
        assertThat(queue.isDue(Long.MAX_VALUE)).isFalse();
        queue.add(Millis.plus(Long.MAX_VALUE - 1, 5), "last");
        assertThat(List.of(queue.isDue(Long.MAX_VALUE - 1), queue.isDue(Long.MAX_VALUE)))
                .containsExactly(false, true);
    }
}
