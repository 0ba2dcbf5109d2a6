package dev.mullion.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How long one engine took for one query, and its rows. */
record Measurement(double seconds, JsonNode rows) {
    static final Measurement FAILED = new Measurement(Double.POSITIVE_INFINITY, MissingNode.getInstance());

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final Pattern INTEGER = Pattern.compile("-?\\d+");

    /** Engines add floating numbers in different orders. */
    private static final double RELATIVE_TOLERANCE = 1e-9;

    /** Whether both have an answer, and it is the same rows in the same order. */
    boolean agreesWith(Measurement other) {
        return agreesWith(other, 0);
    }

    /** The same, where fractions may also differ by {@code tolerance}. */
    boolean agreesWith(Measurement other, double tolerance) {
        return rows.isArray() && same(rows, other.rows, tolerance);
    }

    /** Each engine's time from the first list, with its rows from the second. */
    static List<Measurement> withRowsOf(List<Measurement> timed, List<Measurement> answered) {
        return IntStream.range(0, timed.size())
                .mapToObj(engine -> new Measurement(timed.get(engine).seconds, answered.get(engine).rows))
                .toList();
    }

    private static boolean same(JsonNode a, JsonNode b, double tolerance) {
        if (a.isArray() && b.isArray()) {
            return a.size() == b.size()
                    && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i), tolerance));
        }
        if (bothMatch(NUMBER, a, b) && !bothMatch(INTEGER, a, b)) {
            double expected = Double.parseDouble(a.asText());
            return Math.abs(expected - Double.parseDouble(b.asText()))
                    <= tolerance + RELATIVE_TOLERANCE * Math.abs(expected);
        }
        return a.equals(b);
    }

    private static boolean bothMatch(Pattern pattern, JsonNode a, JsonNode b) {
        return pattern.matcher(a.asText()).matches()
                && pattern.matcher(b.asText()).matches();
    }
}
