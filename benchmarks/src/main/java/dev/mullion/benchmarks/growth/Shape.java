package dev.mullion.benchmarks.growth;

import static java.util.stream.Collectors.joining;

import dev.mullion.DataFrame;
import dev.mullion.Session;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query that can be written in any size.
 *
 * @param size the size that is measured, beside a quarter of it
 * @param answer for each size, the sum of all the numbers in the result
 */
record Shape(String name, int size, LongUnaryOperator answer, BiFunction<Session, Integer, DataFrame> query) {
    static List<Shape> all() {
        return Stream.concat(SqlShapes.all().stream(), FrameShapes.all().stream())
                .toList();
    }

    /** Builds the query, runs it and checks its answer. */
    void run(int n) {
        try (Session session = Session.builder().create()) {
            long total = query.apply(session, n).collect().stream()
                    .flatMap(row -> row.toList().stream())
                    .mapToLong(value -> value instanceof Number number ? number.longValue() : 0)
                    .sum();
            if (total != answer.applyAsLong(n)) {
                throw new IllegalStateException(name + " gave " + total + ", not " + answer.applyAsLong(n));
            }
        }
    }

    /** The sum of the numbers from 0 up to, and without, {@code n}. */
    static long sumBelow(long n) {
        return n * (n - 1) / 2;
    }

    static String repeat(int n, String separator, IntFunction<String> part) {
        return IntStream.range(0, n).mapToObj(part).collect(joining(separator));
    }

    /** Two rows, in which column {@code c7} holds 7 and 8. */
    static String wideRows(int n) {
        return "SELECT " + repeat(n, ", ", i -> "id + " + i + " AS c" + i) + " FROM range(2)";
    }
}
