package dev.mullion.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.key.DenseKeys;
import dev.mullion.columns.key.KeySet;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeySetsTest {
    private static final int SPAN = 1000;

    @ParameterizedTest
    @ValueSource(longs = {Long.MIN_VALUE, -500, 0, Long.MAX_VALUE - SPAN})
    void closeIntegersAreKnownExactly(long least) {
        Random random = new Random(least);
        List<Long> given = draw(random, least + 100, SPAN - 200, 150);
        TreeSet<Long> keys =
                new TreeSet<>(given.stream().filter(Objects::nonNull).toList());
        List<Long> asked = draw(random, least, SPAN, 2000);
        asked.addAll(List.of(Long.MIN_VALUE, Long.MAX_VALUE));
        int[] ranks = asked.stream()
                .mapToInt(key ->
                        key != null && keys.contains(key) ? keys.headSet(key).size() : -1)
                .toArray();
        KeySet set = KeySet.of(List.of(longs(given)));

        assertThat(DenseKeys.of(longs(given)).orElseThrow().find(longs(asked))).isEqualTo(ranks);
        assertThat(select(set, longs(asked)))
                .isEqualTo(IntStream.range(0, ranks.length)
                        .filter(row -> ranks[row] >= 0)
                        .toArray());
        for (int offset = 0; offset < SPAN - 70; offset++) {
            long from = least + offset;
            long to = from + (random.nextBoolean() ? random.nextInt(3) : random.nextInt(70));
            assertThat(set.overlaps(from, to))
                    .isEqualTo(!keys.subSet(from, true, to, true).isEmpty());
        }
    }

    @Test
    void scatteredKeysAreAllFoundAndFewOthers() {
        Random random = new Random(1);
        FlatVector keys = longs(random.longs(5000).boxed().toList());
        KeySet set = KeySet.of(List.of(keys));

        assertThat(DenseKeys.of(keys)).isEmpty();
        assertThat(select(set, keys)).hasSize(5000);
        assertThat(select(set, longs(random.longs(5000).boxed().toList()))).hasSizeLessThan(100);
    }

    @Test
    void nullsMakeNoKeys() {
        assertThat(KeySet.of(List.of(longs(Arrays.asList(null, null)))).isEmpty())
                .isTrue();
        assertThat(KeySet.of(List.of()).isEmpty()).isTrue();
        assertThat(KeySet.of(List.of(longs(Arrays.asList(null, 0L)))).isEmpty()).isFalse();
    }

    private static List<Long> draw(Random random, long least, int span, int count) {
        List<Long> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(i % 20 == 0 ? null : Long.valueOf(least + random.nextInt(span)));
        }
        return values;
    }

    private static FlatVector longs(List<Long> values) {
        return Values.toVector(ScalarType.BIGINT, new ArrayList<Object>(values)).flatten();
    }

    private static int[] select(KeySet set, FlatVector values) {
        int[] rows = new int[values.size()];
        return Arrays.copyOf(rows, set.select(values, rows));
    }
}
