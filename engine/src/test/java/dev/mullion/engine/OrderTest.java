package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OrderTest {
    /** There are enough rows for exchanges to split them and for partial aggregation to give up. */
    @ParameterizedTest
    @MethodSource("dev.mullion.engine.Queries#ofEveryOperator")
    void rowsAndTheirOrderDependOnNeitherBatchSizeNorThreads(String query) {
        String sql = Queries.withEvents(150_000, 3000, query);

        assertThat(Queries.rows(sql, Queries.settings(97, 4), UnaryOperator.identity()))
                .isNotEmpty()
                .isEqualTo(Queries.rows(sql, Queries.settings(4096, 1), UnaryOperator.identity()));
    }

    @Test
    void aSortAcrossRangesIsStable() {
        List<String> rows = Queries.rows("SELECT id FROM range(100000) ORDER BY nullif(id * 7 % 1000, 5) DESC");

        assertThat(rows)
                .isEqualTo(IntStream.range(0, 100_000)
                        .boxed()
                        .sorted(Comparator.comparingInt(id -> id * 7 % 1000 == 5 ? 1 : -(id * 7 % 1000)))
                        .map(String::valueOf)
                        .toList());
    }

    @Test
    void aLimitStopsAnInputThatWouldNeverEnd() {
        assertThat(Queries.rows("SELECT id FROM range(9000000000000000000) WHERE id % 2 = 1 LIMIT 2 OFFSET 1"))
                .containsExactly("3", "5");
    }
}
