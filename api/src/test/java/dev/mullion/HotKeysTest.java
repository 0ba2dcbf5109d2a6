package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HotKeysTest {
    /** Most keys are distinct, so the first step stops grouping, except for the hot key and the hot NULL. */
    @ParameterizedTest
    @ValueSource(ints = {7, 4096})
    void aHotKeyAmongDistinctOnesKeepsItsRowsInOrder(int batchSize) {
        try (Session session =
                Session.builder().config("mullion.batch.size", batchSize).create()) {
            List<Row> rows = session.sql("""
                            SELECT k, n, f, l, size(a), a = sort_array(a) FROM (
                              SELECT k, count(*) n, first(id) f, last(id) l, collect_list(id) a
                              FROM (SELECT id, CASE id % 10 WHEN 0 THEN 'hot' WHEN 5 THEN 'hot' WHEN 1 THEN NULL ELSE string(id) END k
                                    FROM range(200000))
                              GROUP BY k)
                            WHERE n > 1 OR k = '199999' ORDER BY k""").collect();
            assertThat(rows)
                    .containsExactly(
                            Row.of(null, 20_000L, 1L, 199_991L, 20_000, true),
                            Row.of("199999", 1L, 199_999L, 199_999L, 1, true),
                            Row.of("hot", 40_000L, 0L, 199_995L, 40_000, true));
        }
    }
}
