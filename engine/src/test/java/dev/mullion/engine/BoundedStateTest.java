package dev.mullion.engine;

import static dev.mullion.engine.Feeds.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.Feeds.Row;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The memory of aggregates and joins, measured as the array elements that their operators can reach. */
class BoundedStateTest {
    private static final int ROUNDS = 400;
    private static final int ROWS_PER_ROUND = 50;
    private static final int ROUNDS_PER_READING = 7;
    private static final String NEWEST = "WITH x AS (SELECT v, max(id) AS id, max(k) AS k FROM a GROUP BY v) ";

    private final List<Operator> operators = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "10 s | SELECT k, count(DISTINCT id), collect_list(id), max(k) FROM a GROUP BY k",
                "10 s | SELECT DISTINCT k FROM a",
                "10 s | SELECT a.id FROM a FULL JOIN b ON a.k = b.k",
                "0 | " + NEWEST + "SELECT id, count(*) FROM x GROUP BY id",
                "0 | " + NEWEST + "SELECT min(k), avg(id), count(DISTINCT k), last(k) FROM x",
                "0 | " + NEWEST + "SELECT x.id FROM x LEFT JOIN x y ON x.k = y.k",
                "0 | SELECT a.id FROM a FULL JOIN b ON a.k = b.k AND a.ts BETWEEN b.ts AND b.ts + INTERVAL '9' SECOND",
                "0 | SELECT l.id FROM TABLE(TUMBLE(TABLE a, DESCRIPTOR(ts), INTERVAL '9' SECOND)) l FULL JOIN"
                        + " TABLE(TUMBLE(TABLE b, DESCRIPTOR(ts), INTERVAL '9' SECOND)) r"
                        + " ON l.window_end = r.window_end AND l.k = r.k"
            })
    void memoryIsFlatWhileKeysComeAndGo(String ttl, String sql) {
        long[] peaks = new long[4];

        Feeds.play(sql, List.of(), Queries.settings(100, 1).with(Settings.STATE_TTL, ttl), this::watch, feeds -> {
            for (int round = 0; round < ROUNDS; round++) {
                feeds.send(rows("a", round));
                feeds.send(rows("b", round));
                feeds.advance(1000);
                int quarter = round * peaks.length / ROUNDS;
                peaks[quarter] = Math.max(peaks[quarter], round % ROUNDS_PER_READING == 0 ? elements() : 0);
            }
        });

        assertThat(peaks[0]).isPositive();
        assertThat(peaks[3]).isLessThan(peaks[0] * 3 / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT k, count(DISTINCT id) FROM a GROUP BY k", "SELECT a.id FROM a JOIN b ON a.k = b.k"})
    void expiredStateIsFreedWhileNoRowsCome(String sql) {
        Feeds.play(sql, List.of(), Queries.settings(100, 1).with(Settings.STATE_TTL, "1 h"), this::watch, feeds -> {
            IntStream.range(0, ROUNDS).forEach(round -> feeds.send(rows("a", round)));
            long full = elements();

            feeds.advance(3_600_000);

            assertThat(elements()).isLessThan(full / 100);
        });
    }

    private static List<Row> rows(String table, long round) {
        return IntStream.range(0, ROWS_PER_ROUND)
                .mapToObj(i -> {
                    long id = 100_000 + round * ROWS_PER_ROUND + i;
                    return new Row(table, id, "k" + id, round * SECOND, (long) i, null);
                })
                .toList();
    }

    private Node watch(Node node) {
        if (!(node instanceof Node.Apply apply)) {
            return node;
        }
        return new Node.Apply(
                apply.id(),
                context -> {
                    operators.add(apply.factory().create(context));
                    return operators.getLast();
                },
                apply.inputs().stream()
                        .map(input -> new Node.Input(watch(input.from()), input.exchange()))
                        .toList());
    }

    private long elements() {
        return elements(operators, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static long elements(Object object, Set<Object> seen) {
        if (object == null || object instanceof OperatorContext || object instanceof Clock || !seen.add(object)) {
            return 0;
        }
        List<Object> parts = new ArrayList<>();
        if (object instanceof Iterable<?> iterable) {
            iterable.forEach(parts::add);
        } else if (object instanceof Object[] array) {
            Collections.addAll(parts, array);
        } else if (object.getClass().isArray()) {
            return Array.getLength(object);
        }
        for (Class<?> type = object.getClass();
                type.getName().startsWith("dev.mullion.");
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
                    parts.add(valueOf(field, object));
                }
            }
        }
        return parts.size()
                + parts.stream().mapToLong(part -> elements(part, seen)).sum();
    }

    private static Object valueOf(Field field, Object object) {
        try {
            field.setAccessible(true);
            return field.get(object);
        } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
        }
    }
}
