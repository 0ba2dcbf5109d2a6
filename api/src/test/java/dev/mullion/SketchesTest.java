package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The error bounds of approximate aggregates, on inputs that are too large to be exact and that come in parts. */
class SketchesTest {
    @ParameterizedTest
    @ValueSource(ints = {600, 2000, 3000, 50_000})
    void distinctCountsAreWithinThreeStandardErrors(int half) {
        List<Double> counts = numbers("""
                SELECT approx_count_distinct(id), hll_sketch_estimate(hll_sketch_agg(id))
                FROM (SELECT * FROM range(%d) UNION ALL SELECT * FROM range(%d))""".formatted(half, 2 * half));
        assertThat(counts.getFirst() / (2 * half)).isCloseTo(1, within(0.15));
        assertThat(counts.getLast() / (2 * half)).isCloseTo(1, within(0.05));
    }

    @Test
    void sketchesOfDifferentSizesUnite() {
        assertThat(numbers("""
                        SELECT hll_sketch_estimate(hll_union(hll_sketch_agg(id, 14), hll_sketch_agg(id + 10000, 11), true))
                        FROM range(20000)""").getFirst()).isCloseTo(30_000, within(2000.0));
    }

    @Test
    void mergedPercentilesKeepTheirAccuracy() {
        String part = "SELECT id * 7919 %% 120000 * 3 + %d AS v FROM range(120000)";
        List<Double> found = numbers("SELECT percentile_approx(v, 0.1, 1000), percentile_approx(v, 0.75, 1000) FROM ("
                + String.join(" UNION ALL ", part.formatted(0), part.formatted(1), part.formatted(2)) + ")");
        assertThat(found.getFirst()).isCloseTo(36_000, within(360.0));
        assertThat(found.getLast()).isCloseTo(270_000, within(360.0));
    }

    @Test
    void aFrequentValueOutlastsManyRareOnes() {
        List<Double> top = numbers("""
                SELECT top[0].item, top[0].count
                FROM (SELECT approx_top_k(IF(id % 4 = 0, -1, id), 1, 20) AS top FROM range(20000))""");
        assertThat(top.getFirst()).isEqualTo(-1);
        assertThat(top.getLast()).isBetween(5000.0, 5000.0 + 20_000 / 20.0);
    }

    private static List<Double> numbers(String query) {
        try (Session session = Session.builder().create()) {
            return TextRows.of(session.execute(query)).getFirst().stream()
                    .map(Double::valueOf)
                    .toList();
        }
    }
}
