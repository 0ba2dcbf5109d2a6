package dev.mullion.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Writes queries that mean the same to Spark and DuckDB. Each has the integer columns a, b and c, and the string s. */
final class RandomQuery {
    private static final List<String> ONE_TABLE = List.of("");

    private final Random random;

    /** Keeps results small. */
    private int joinsLeft = 2;

    private RandomQuery(long seed) {
        random = new Random(seed);
    }

    /** A query over the tables small, medium and large. */
    static String of(long seed) {
        RandomQuery writer = new RandomQuery(seed);
        return "SELECT " + writer.pick("*", "*", "a", "c, s", "b, b, a", "count(*)") + " FROM "
                + writer.relation(1 + writer.random.nextInt(4)) + " t";
    }

    private String relation(int depth) {
        if (depth == 0) {
            return pick(
                    "small",
                    "medium",
                    "large",
                    "(SELECT id % 7 a, id % 3 b, id % 4 c, 'x' s FROM range(3000) r(id) WHERE id % 250 = 0)",
                    "(SELECT * FROM (VALUES (1, 2, 0, 'x'), (NULL, 1 + 2, 1, 'y'), (1, 0, NULL, NULL)) v(a, b, c, s))");
        }
        String from = " FROM " + relation(random.nextInt(4) == 0 ? 0 : depth - 1) + " t";
        String query = switch (random.nextInt(12)) {
            case 0 -> select(ONE_TABLE) + from;
            case 1, 2 -> "SELECT *" + from + " WHERE " + conditions(ONE_TABLE);
            case 3 -> aggregate(from);
            case 4 -> "SELECT a, b, " + overCall() + " c, s" + from;
            case 5 -> "SELECT *" + from + pick(" UNION ALL", " UNION") + " SELECT * FROM " + relation(depth - 1) + " u";
            case 6 ->
                "SELECT *" + from + " ORDER BY " + fullOrder() + pick("", " LIMIT 9", " LIMIT 5 OFFSET 2", " OFFSET 3");
            case 7 -> joinsLeft >= 2 ? commaJoin(from, depth) : "SELECT DISTINCT *" + from;
            default -> joinsLeft >= 1 ? join(from, depth) : select(ONE_TABLE) + from;
        };
        return "(" + query + ")";
    }

    private String join(String from, int depth) {
        joinsLeft--;
        String kind = pick("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");
        List<String> both = List.of("t.", "u.");
        List<String> visible = kind.equals("SEMI") || kind.equals("ANTI") ? List.of("t.") : both;
        String on = pick(
                equality("t.", "u."),
                equality("u.", "t.") + " AND " + condition(List.of("t."), 0),
                equality("t.", "u.") + " AND " + condition(List.of("u."), 0),
                equality("u.", "t.") + " AND " + condition(both, 1),
                conditions(both));
        return select(visible) + from + " " + kind + " JOIN " + relation(depth - 1) + " u ON " + on
                + pick("", " WHERE " + conditions(visible));
    }

    private String commaJoin(String from, int depth) {
        joinsLeft -= 2;
        List<String> all = List.of("t.", "u.", "w.");
        return select(all) + from + ", " + relation(depth - 1) + " u, " + relation(0) + " w WHERE "
                + equality("t.", "w.") + " AND " + condition(all, 1) + pick("", " AND " + equality("u.", "w."));
    }

    private String aggregate(String from) {
        String value = number(ONE_TABLE, 1);
        return pick(
                "SELECT a, " + aggregateCall() + " b, " + aggregateCall() + " c, s" + from + " GROUP BY a, s",
                "SELECT min(a) a, b % 2 b, count(*) c, max(s) s" + from + " GROUP BY t.b % 2 HAVING count(*) > 1",
                "SELECT count(*) a, " + aggregateCall() + " b, " + aggregateCall() + " c, min(s) s" + from,
                "SELECT count(DISTINCT " + value + ") a, sum(DISTINCT " + value + ") b, 1 c, 'x' s" + from);
    }

    private String aggregateCall() {
        return pick("sum(", "min(", "max(", "count(", "count(DISTINCT ") + number(ONE_TABLE, 1) + ")"
                + pick("", "", " FILTER (WHERE " + condition(ONE_TABLE, 0) + ")");
    }

    private String overCall() {
        String over = " OVER (" + pick("", "PARTITION BY a", "PARTITION BY s, b", "PARTITION BY a % 2");
        return pick(
                pick("rank()", "dense_rank()", "sum(c)") + over + " ORDER BY b DESC NULLS LAST)",
                pick("count(*)", "max(c)") + over + ")",
                pick("row_number()", "lag(c)") + over + " ORDER BY " + fullOrder() + ")",
                "sum(c)" + over + " ORDER BY " + fullOrder() + " ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING)");
    }

    /** Rows that tie are equal, so their order cannot show. */
    private String fullOrder() {
        List<String> keys = new ArrayList<>(List.of("a", "b", "c", "s"));
        Collections.shuffle(keys, random);
        keys.replaceAll(key -> key + pick("", " DESC") + pick(" NULLS FIRST", " NULLS LAST"));
        return String.join(", ", keys);
    }

    private String select(List<String> tables) {
        return "SELECT %s a, %s b, %s c, %ss s"
                .formatted(column(tables), number(tables, 1), number(tables, 2), pick(tables));
    }

    private String equality(String left, String right) {
        return pick(
                column(List.of(left)) + " = " + column(List.of(right)),
                column(List.of(left)) + " + 1 = " + column(List.of(right)),
                "(" + column(List.of(left)) + " IS NOT DISTINCT FROM " + column(List.of(right)) + ")",
                left + "s = " + right + "s");
    }

    private String conditions(List<String> tables) {
        return condition(tables, 1) + pick("", " AND " + condition(tables, 1));
    }

    private String condition(List<String> tables, int depth) {
        if (depth > 0 && random.nextInt(3) == 0) {
            return pick("(", "NOT (") + condition(tables, depth - 1) + pick(" AND ", " OR ")
                    + condition(tables, depth - 1) + ")";
        }
        return switch (random.nextInt(12)) {
            case 0, 1 -> column(tables) + pick(" IS NULL", " IS NOT NULL");
            case 2 -> pick(tables) + pick("s = 'x'", "s <> 'y'", "s > 'w'");
            case 3 -> column(tables) + pick(" IN (0, 1, 2)", " NOT IN (2, 3)", " IN (1, NULL)", " BETWEEN 1 AND 4");
            case 4 -> pick("1 = 1", "2 > 1", "1 = 0", "1 = NULL");
            default -> number(tables, depth) + pick(" = ", " <> ", " < ", " <= ", " >= ") + number(tables, depth);
        };
    }

    private String number(List<String> tables, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 8)) {
            case 0 -> String.valueOf(random.nextInt(4));
            case 1, 2, 3 -> column(tables);
            case 4 -> "(" + number(tables, depth - 1) + pick(" + ", " - ") + number(tables, depth - 1) + ")";
            case 5 -> "coalesce(" + column(tables) + ", " + number(tables, depth - 1) + ")";
            case 6 -> "CASE WHEN %1$s <> 0 THEN 7 %% %1$s END".formatted(column(tables));
            default ->
                "CASE WHEN %s THEN %s ELSE %s END"
                        .formatted(condition(tables, 0), number(tables, depth - 1), column(tables));
        };
    }

    private String column(List<String> tables) {
        return pick(tables) + pick("a", "b", "c");
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
