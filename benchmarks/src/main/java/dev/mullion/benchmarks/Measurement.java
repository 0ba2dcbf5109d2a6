package dev.mullion.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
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
        return rows.isArray() && same(rows, other.rows);
    }

    private static boolean same(JsonNode a, JsonNode b) {
        if (a.isArray() && b.isArray()) {
            return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i)));
        }
        if (bothMatch(NUMBER, a, b) && !bothMatch(INTEGER, a, b)) {
            double expected = Double.parseDouble(a.asText());
            return Math.abs(expected - Double.parseDouble(b.asText())) <= RELATIVE_TOLERANCE * Math.abs(expected);
        }
        return a.equals(b);
    }

    private static boolean bothMatch(Pattern pattern, JsonNode a, JsonNode b) {
        return pattern.matcher(a.asText()).matches()
                && pattern.matcher(b.asText()).matches();
    }
}
