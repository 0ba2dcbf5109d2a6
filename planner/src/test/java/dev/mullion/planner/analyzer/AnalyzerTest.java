package dev.mullion.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.function.expression.Column;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.AssignWindows;
import dev.mullion.planner.plan.Join;
import dev.mullion.planner.plan.Over;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.TimeWindows;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shapes of plans, which the recorded answers of Spark do not show. */
class AnalyzerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            visits.ID | ID
            who.age | age
            -id | (- id)
            id + date(ts) | date_add(ts, id)
            who.age + 1 | (who.age + 1)
            CAST(id AS STRING) | id
            TRY_CAST(id + 1 AS STRING) | TRY_CAST((id + 1) AS STRING)
            CASE id WHEN 1 THEN 'a' END | CASE WHEN (id = 1) THEN a END
            (id, page) | named_struct(id, id, page, page)
            count(DISTINCT id) FILTER (WHERE id > 1) | count(DISTINCT id) FILTER (WHERE (id > 1))
            count(*) OVER (PARTITION BY page) | count(1) OVER (PARTITION BY page ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
            window(ts, '1 hour').start | window.start
            """)
    void generatesSparksColumnNames(String item, String name) {
        assertThat(Visits.analyze("SELECT " + item + " FROM visits").columns())
                .extracting(Column::name)
                .containsExactly(name);
    }

    @Test
    void groupsByAWindowWithoutCopyingRows() {
        Plan plan = Visits.analyze(
                "SELECT window.start, count(*) FROM visits GROUP BY page, window(ts, '1 hour', '10 minutes', '1 second')");
        Aggregate aggregate = nodes(plan, Aggregate.class).getFirst();
        assertThat(nodes(plan, AssignWindows.class)).isEmpty();
        assertThat(aggregate.keys()).hasSize(1);
        assertThat(aggregate.windows().shape())
                .isEqualTo(new TimeWindows.Sliding(
                        TimeUnit.HOURS.toMicros(1), TimeUnit.MINUTES.toMicros(10), TimeUnit.SECONDS.toMicros(1)));
    }

    @Test
    void assignsWindowsFirstWhenAnAggregateReadsThem() {
        Plan plan = Visits.analyze("SELECT max(window.end) FROM visits GROUP BY window(ts, '1 hour')");
        Aggregate aggregate = nodes(plan, Aggregate.class).getFirst();
        assertThat(aggregate.input()).isInstanceOf(AssignWindows.class);
        assertThat(aggregate.windows()).isNull();
        assertThat(aggregate.keys()).hasSize(2);
    }

    @Test
    void computesAnAggregateOnceForAllClauses() {
        Plan plan =
                Visits.analyze("SELECT sum(id) FROM visits GROUP BY page HAVING SUM(visits.id) > 1 ORDER BY sum(ID)");
        assertThat(nodes(plan, Aggregate.class).getFirst().aggregates()).hasSize(1);
    }

    @Test
    void sharesOneNodeAmongCallsWithTheSamePartitioningAndOrder() {
        Plan plan = Visits.analyze("""
                SELECT rank() OVER (ORDER BY sum(id)), max(page) OVER (), lag(page) OVER (ORDER BY sum(id) ASC)
                FROM visits GROUP BY page""");
        assertThat(nodes(plan, Over.class))
                .extracting(over -> over.calls().size())
                .containsExactlyInAnyOrder(2, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM visits a, visits b
            WITH v AS (SELECT id, id + 1 FROM visits) SELECT * FROM v a, v b
            """)
    void givesEachUseOfAViewItsOwnColumns(String sql) {
        Join join = nodes(Visits.analyze(sql), Join.class).getFirst();
        assertThat(join.left().columns())
                .doesNotContainAnyElementsOf(join.right().columns());
    }

    private static <T extends Plan> List<T> nodes(Plan plan, Class<T> kind) {
        List<T> found = new ArrayList<>();
        if (kind.isInstance(plan)) {
            found.add(kind.cast(plan));
        }
        plan.inputs().forEach(input -> found.addAll(nodes(input, kind)));
        return found;
    }
}
