package dev.mullion.conformance;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Changes a statement at random: its tokens, or whole nodes of its tree, often with parts of other statements. */
record Mutations(Random random, List<String> donors) {
    private static final Pattern TOKEN = Pattern.compile(
            "'(?:[^'\\\\]|\\\\.)*+'|`[^`]*`|\\d+\\.\\d+\\w*|\\w+|\\|>|\\|\\||[-=]>|::|<=>|[<>!]=|<>|\\S");

    static final List<String> TYPES = split("""
            INT; BIGINT; TINYINT; DOUBLE; STRING; BINARY; BOOLEAN; DATE; TIMESTAMP; TIMESTAMP_NTZ; TIMESTAMP(3); VOID; VARIANT
            DECIMAL(38, 38); DECIMAL(38, 0); CHAR(0); VARCHAR(2); INTERVAL; INTERVAL DAY TO SECOND; INTERVAL YEAR
            ARRAY<INT>; MAP<STRING, ARRAY<DATE>>; STRUCT<>; STRUCT<a: INT NOT NULL, `b c` MAP<INT, VOID> COMMENT 'x'>""");

    private static final List<String> VALUES = split("""
            NULL; 0; -1; 2; 2147483647; -2147483648; 9223372036854775807; 1e308; 0.5; 99999999999999999999999999999999999999
            ''; '%'; '{'; 'é😀'; X''; true; *; ``; ?; DATE '0001-01-01'; TIMESTAMP '9999-12-31 23:59:59'; current_date
            INTERVAL 0 SECOND; INTERVAL -1 DAY; INTERVAL 1 MONTH; INTERVAL 1 MONTH 1 DAY; array(); array(NULL); map(); struct()
            map(1, 2); (1, 'a'); parse_json('1'); rand(1); count(*); row_number() OVER (ORDER BY 1); (SELECT 1); x -> x
            grouping_id(); _metadata; input_file_name(); proctime(); DEFAULT; window; window_start; explode(array(1))""");

    /** {@code @} stands for what was there. */
    private static final List<String> AROUND_VALUES = split("""
            (SELECT @); (SELECT max(@) FROM range(2) r WHERE r.id < 1); EXISTS (SELECT @); @ IN (SELECT @); @ IN (@, NULL)
            (@, @) NOT IN (SELECT @, @); max(@); count(DISTINCT @); first(@) FILTER (WHERE @ IS NULL); collect_list(@)
            lag(@) OVER (ORDER BY @); max(@) OVER (PARTITION BY @); explode(array(@, @)); inline(array(struct(@))); grouping(@)
            transform(array(1), x -> @)[0]; aggregate(array(1), @, (a, x) -> a); struct(@).col1; array(@); map(1, @); struct(@)
            CASE @ WHEN @ THEN @ END; if(rand(1) < 2, @, NULL); coalesce(NULL, @); nullif(@, @); -@; @ + @; @ || @; @ <=> @; @[0]
            @ BETWEEN @ AND @; window(@, '1 day'); session_window(@, '1 hour'); window_time(@); @ AS x; n => @; @:a; @.a""");

    private static final List<String> AROUND_QUERIES = split("""
            SELECT * FROM (@) a FULL JOIN (@) b; SELECT * FROM (@) a NATURAL LEFT JOIN (@) b; SELECT DISTINCT * FROM (@)
            (@) UNION (@); (@) EXCEPT ALL (@); (@) INTERSECT (@); SELECT count(*) FROM (@); SELECT *, count(*) FROM (@) GROUP BY ALL
            SELECT * FROM (@) ORDER BY ALL LIMIT 1; SELECT EXISTS (@); SELECT (@); SELECT * FROM range(2), LATERAL (@)
            WITH RECURSIVE w AS ((@) UNION ALL SELECT * FROM w WHERE false) TABLE w; SELECT struct(*) FROM (@); DESCRIBE @
            EXPLAIN EXTENDED @; EXPLAIN COST @; CREATE OR REPLACE TEMP VIEW w AS @; CREATE OR REPLACE VIEW w AS @
            CREATE TABLE IF NOT EXISTS c USING parquet AS @; SELECT * FROM (@) TABLESAMPLE (50 PERCENT); (@) |> WHERE true
            SELECT /*+ REPARTITION(2) */ * FROM (@); SELECT * FROM (@) PIVOT (count(*) FOR col1 IN (1, 2))""");

    static List<String> tokens(String text) {
        return new ArrayList<>(
                TOKEN.matcher(text).results().map(MatchResult::group).toList());
    }

    String of(String sql) {
        String changed = once(sql);
        return random.nextInt(3) == 0 ? of(changed) : changed;
    }

    private String once(String sql) {
        return switch (random.nextInt(12)) {
            case 0, 1 -> replaceValue(sql, old -> pick(VALUES));
            case 2, 3, 4 -> replaceValue(sql, old -> pick(AROUND_VALUES).replace("@", old));
            case 5 -> replaceValue(sql, old -> valueOf(sql));
            case 6 -> replaceValue(sql, old -> valueOf(pick(donors)));
            case 7 -> replaceValue(sql, old -> "try_cast(" + old + " AS " + pick(TYPES) + ")");
            case 8 ->
                random.nextBoolean()
                        ? pick(AROUND_QUERIES).replace("@", sql)
                        : replace(
                                sql,
                                places(sql, Relation.Table.class, Relation::position),
                                old -> "(" + pick(AROUND_QUERIES).replace("@", "TABLE " + old) + ")");
            default -> ofTokens(sql);
        };
    }

    String ofTokens(String text) {
        List<String> tokens = tokens(text);
        if (tokens.isEmpty()) {
            return pick(VALUES);
        }
        List<String> donor = tokens(pick(donors));
        int at = random.nextInt(tokens.size());
        int end = Math.min(tokens.size(), at + 1 + random.nextInt(4));
        switch (random.nextInt(8)) {
            case 0 -> tokens.subList(at, end).clear();
            case 1 -> tokens.addAll(at, List.copyOf(tokens.subList(at, end)));
            case 2 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
            case 3 -> tokens.set(at, pick(donor));
            case 4 -> tokens.set(at, pick(random.nextBoolean() ? VALUES : TYPES));
            case 5 -> splice(tokens, at, donor);
            default -> tokens.set(at, alike(tokens.get(at), random.nextBoolean() ? tokens : donor));
        }
        return String.join(" ", tokens);
    }

    /** Goes on as the donor does after the same token. */
    private void splice(List<String> tokens, int at, List<String> donor) {
        int from = Math.max(0, donor.indexOf(tokens.get(at)));
        tokens.subList(at, tokens.size()).clear();
        tokens.addAll(donor.subList(from, donor.size()));
    }

    /** A token that is likely to parse in the same place. A string may hold a type, a pattern or a path of JSON. */
    private String alike(String token, List<String> others) {
        if (token.length() > 2 && token.startsWith("'") && !token.contains("${")) {
            return "'" + ofTokens(token.substring(1, token.length() - 1)).replaceAll("['\\\\]", "") + "'";
        }
        int kind = Character.getType(token.charAt(0));
        List<String> same = others.stream()
                .filter(other -> Character.getType(other.charAt(0)) == kind)
                .toList();
        return pick(same.isEmpty() || kind == Character.DECIMAL_DIGIT_NUMBER ? VALUES.subList(1, 10) : same);
    }

    private String replaceValue(String sql, Function<String, String> change) {
        return replace(sql, places(sql, Expr.class, Expr::position), change);
    }

    private String replace(String sql, List<Position> places, Function<String, String> change) {
        if (places.isEmpty()) {
            return ofTokens(sql);
        }
        Position place = pick(places);
        return sql.substring(0, place.start())
                + change.apply(sql.substring(place.start(), place.end()))
                + sql.substring(place.end());
    }

    private String valueOf(String sql) {
        List<Position> places = places(sql, Expr.class, Expr::position);
        Position place = places.isEmpty() ? null : pick(places);
        return place == null ? pick(VALUES) : sql.substring(place.start(), place.end());
    }

    private static <T> List<Position> places(String sql, Class<T> kind, Function<T, Position> position) {
        try {
            return SyntaxNodes.of(SqlParser.parse(sql), kind).stream()
                    .map(position)
                    .filter(Objects::nonNull)
                    .toList();
        } catch (MullionException invalid) {
            return List.of();
        }
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> split(String choices) {
        return List.of(choices.split("; |\n"));
    }
}
