package dev.mullion.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes chains of joins with subqueries, aggregates and set operations. Each relation has the integer keys k, f and p,
 * the string key s and the small number v.
 */
final class RandomJoins {
    private final Random random;
    private int aliases;

    private RandomJoins(long seed) {
        random = new Random(seed);
    }

    /** A query over the tables facts, parted, items and kinds. */
    static String of(long seed) {
        RandomJoins writer = new RandomJoins(seed);
        return "SELECT " + writer.pick("*", "*", "k, s", "count(*), sum(v)") + " FROM " + writer.joins(1) + " t";
    }

    private String joins(int depth) {
        List<String> visible = new ArrayList<>(List.of(alias()));
        StringBuilder from = new StringBuilder(relation(depth) + " " + visible.getFirst());
        List<String> where = new ArrayList<>();
        for (int joins = 1 + random.nextInt(1 + 3 * depth); joins > 0; joins--) {
            String alias = alias();
            String kind =
                    pick("INNER", "INNER", "INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI", "CROSS");
            if (kind.equals("CROSS")) {
                from.append(" CROSS JOIN kinds ").append(alias);
                where.add(pick(visible) + ".p = " + alias + ".k");
            } else {
                from.append(" %s JOIN %s %s ON %s".formatted(kind, relation(depth), alias, link(visible, alias)));
            }
            if (!kind.equals("SEMI") && !kind.equals("ANTI")) {
                visible.add(alias);
            }
        }
        for (int conditions = random.nextInt(3); conditions > 0; conditions--) {
            where.add(random.nextInt(3) == 0 ? subquery(visible) : condition(visible, 2));
        }
        return "(SELECT %s.k, %s.f, %s.p, %s.s, %s.v FROM %s%s)"
                .formatted(
                        pick(visible),
                        pick(visible),
                        pick(visible),
                        pick(visible),
                        pick(visible),
                        from,
                        where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where));
    }

    private String relation(int depth) {
        String table = pick("facts", "facts", "parted", "items", "items");
        String some = "SELECT k, f, p, s, v FROM %s x WHERE %s".formatted(table, condition(List.of("x"), 1));
        return switch (random.nextInt(12)) {
            case 0, 1, 2 -> "(" + some + ")";
            case 3 -> "(SELECT k, max(f) f, min(p) p, min(s) s, count(*) v FROM " + table + " GROUP BY k)";
            case 4 ->
                "(" + some + pick(" UNION ALL", " UNION", " INTERSECT", " EXCEPT", " EXCEPT ALL")
                        + " SELECT k, f, p, s, v FROM " + pick("facts", "parted") + ")";
            case 5 ->
                "(SELECT k, f, p, s, count(*) OVER (PARTITION BY " + pick("k", "f", "p") + ") v FROM " + table + ")";
            case 6 -> "(SELECT f k, k f, p, s, v FROM " + table + pick("", " ORDER BY 1, 2, 3, 4, 5 LIMIT 300") + ")";
            case 7 -> depth > 0 ? joins(depth - 1) : table;
            default -> table;
        };
    }

    /** Always has a key with many values, which keeps results small. */
    private String link(List<String> left, String right) {
        String key = pick(
                key(pick(left)) + " = " + key(right),
                key(right) + " = " + key(pick(left)),
                key(pick(left)) + " + 1 = " + key(right),
                key(pick(left)) + " <=> " + right + ".k",
                pick(left) + ".s = " + right + ".s");
        List<String> all = new ArrayList<>(left);
        all.add(right);
        return key + pick("", "", "", " AND " + pick(left) + ".p = " + right + ".p", " AND " + condition(all, 2));
    }

    private String subquery(List<String> outer) {
        String alias = alias();
        String from = " FROM " + relation(0) + " " + alias;
        String correlated = from + " WHERE " + link(outer, alias);
        return pick(
                pick("", "NOT ") + "EXISTS (SELECT 1" + correlated + ")",
                key(pick(outer)) + pick(" IN", " NOT IN") + " (SELECT " + key(alias) + from + ")",
                "(%1$s.k, %1$s.p) %2$s (SELECT k, p FROM items)".formatted(pick(outer), pick("IN", "NOT IN")),
                pick(outer) + ".v <= (SELECT " + pick("max(v)", "count(*)", "2 * min(v)") + correlated + ")",
                pick(outer) + ".v > (SELECT avg(v)" + from + ")");
    }

    private String condition(List<String> tables, int depth) {
        String table = pick(tables);
        if (depth > 0 && random.nextInt(3) == 0) {
            String common = pick("", condition(tables, 0) + " AND ");
            return "(%s%s OR %s%s AND %s)"
                    .formatted(
                            common, condition(tables, depth - 1), common, condition(tables, 0), condition(tables, 0));
        }
        int number = random.nextInt(1200);
        return pick(
                key(table) + pick(" < ", " >= ") + number,
                key(table) + " BETWEEN " + number + " AND " + (number + 300),
                table + ".p" + pick(" = 2", " IN (0, 3)", " IN (1, 2, 4, 5, 9)", " % 2 = 0", " > 1", " IS NULL"),
                table + ".v" + pick(" = 1", " <> 2", " IS NOT NULL", " < " + pick(tables) + ".p"),
                table + ".s" + pick(" LIKE '%1%'", " > 's5'", " IN ('s1', 's10', 's100', 's7', 's8')"));
    }

    private String key(String table) {
        return table + pick(".k", ".k", ".f");
    }

    private String alias() {
        return "t" + ++aliases;
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
