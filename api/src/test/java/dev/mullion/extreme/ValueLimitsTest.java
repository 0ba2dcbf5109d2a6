package dev.mullion.extreme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.vector.BytesVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large values are computed a few rows at a time, and what is too large or too slow for one row is refused. */
class ValueLimitsTest {
    private final Session session = Session.builder().master("local").create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void largeRowsComeInSmallerBatches() {
        List<Integer> sizes = new ArrayList<>();
        List<Integer> lengths = new ArrayList<>();

        session.execute("SELECT space(20000 + int(id)) FROM range(0, 4096, 1, 1)")
                .forEachBatch(batch -> {
                    sizes.add(batch.size());
                    BytesVector texts = (BytesVector) batch.column(0).flatten();
                    IntStream.range(0, batch.size())
                            .forEach(row -> lengths.add(texts.get(row).length() - 20_000));
                });

        assertThat(sizes).hasSizeGreaterThan(1);
        assertThat(lengths).isEqualTo(IntStream.range(0, 4096).boxed().toList());
    }

    @Test
    void filtersAndLambdasKeepTheirRowsApart() {
        assertThat(rows("SELECT id FROM range(4100) WHERE octet_length(space(20000 + int(id))) % 2000 = 7"))
                .containsExactly("7", "2007", "4007");
        assertThat(rows("SELECT aggregate(transform(sequence(1, 4000), n -> octet_length(space(20000 + n)) - n), 0,"
                        + " (sum, n) -> sum + n)"))
                .containsExactly("80000000");
    }

    @Test
    void aLargeConstantIsNotCopiedForAllRowsAtOnce() {
        assertThat(rows("SELECT count_if(startswith(repeat('7', 600000), string(id))) FROM range(4100)"))
                .containsExactly("3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sequence(1, 2000000000)",
                "array_repeat(space(100000), 1000000)",
                "array_repeat(sequence(1, 100000), 100000)",
                "array_insert(array(space(100000)), 1000000, '')",
                "arrays_zip(array(space(100000)), sequence(1, 100000))",
                "transform(sequence(1, 100000), n -> space(1000000))",
                "regexp_replace(space(100000), '.+', repeat('$0', 100000))",
                "randstr(2000000000)",
                "try_cast(space(2000000000) AS INT)",
                "levenshtein(space(1000000), space(1000000))",
                "count_min_sketch(1, 1e-9, 0.9D, 1)",
                "'a' RLIKE space(2000000)",
                "repeat('ab', 5000000) RLIKE '(a|b)*c'"
            })
    void oneRowBeyondALimitIsRefused(String call) {
        assertThatThrownBy(() -> rows("SELECT " + call)).hasMessageContaining("LIMIT_EXCEEDED");
    }

    @Test
    void aDamagedTallyIsRefused() {
        String query =
                "SELECT approx_top_k_estimate(named_struct('sketch', %s, 'maxItemsTracked', %s, 'itemDataType', %s,"
                        + " 'itemDataTypeDDL', '')) FROM (SELECT approx_top_k_accumulate(id) AS s FROM range(1))";
        assertThat(rows(query.formatted("s.sketch", 10, "1L"))).containsExactly("[{0, 1}]");
        for (String damaged : List.of(
                query.formatted("substr(s.sketch, 1, 30)", 10, "1L"),
                query.formatted("CAST('tally 1' AS BINARY) || X'0100000000000000'", 10, "1L"),
                query.formatted("s.sketch", -1, "1L"),
                query.formatted("s.sketch", 10, "'text'"))) {
            assertThatThrownBy(() -> rows(damaged)).hasMessageContaining("INVALID_PARAMETER_VALUE");
        }
    }

    @Test
    void anArgumentCannotFailAfterANullOne() {
        String query = "SELECT price * CAST(amount AS INT) FROM VALUES (2, '3'), (NULL, 'some'), (%s, 'many')"
                + " AS t(price, amount)";

        assertThat(rows(query.formatted("NULL"))).containsExactly("6", "null", "null");
        assertThatThrownBy(() -> rows(query.formatted(5))).hasMessageContaining("'many'");
    }

    @Test
    void valuesKeepBytesThatAreNotUtf8() {
        assertThat(rows("SELECT hex(text) FROM VALUES ('a'), (CAST(X'FF' AS STRING)), (NULL) AS t(text)"))
                .containsExactly("61", "FF", "null");
    }

    @Test
    void theEndsOfTimeHaveADistance() {
        String first = "TIMESTAMP '-200000-01-01 00:00:00Z'";
        String last = "TIMESTAMP '+200000-01-01 00:00:00Z'";
        session.conf().set("spark.sql.session.timeZone", "UTC");

        // 400 years have 146,097 days.
        assertThat(rows("SELECT timestampdiff(DAY, %s, %s), timestampdiff(DAY, %2$s, %1$s)".formatted(first, last)))
                .containsExactly("146097000|-146097000");
    }

    private List<String> rows(String query) {
        return TextRows.joined(session.execute(query));
    }
}
