package dev.mullion.benchmarks;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns a function's example into a query on the table {@code t}.
 *
 * @param columns for each pattern of literals, the columns that stand for them
 */
record ExampleQuery(Map<String, List<String>> columns) {
    private static final Pattern LITERAL = Pattern.compile("\\barray\\((?:\\d+|NULL|, )++\\)"
            + "|\\bmap\\((?:'\\w'|\\d+|, )++\\)"
            + "|(?:DATE |TIMESTAMP |TIMESTAMP_NTZ |X)?'[^']*'"
            + "|-?\\b\\d+(?:\\.\\d+)?(?:e-?\\d+|D)?\\b"
            + "|\\b(?:true|false|NULL)\\b");
    private static final Pattern VALUES =
            Pattern.compile("VALUES (?:\\(NULL\\), )*\\((.*?)\\)(?:,.*)? AS \\w+\\((.*)\\)$");

    /** Nothing if the example has no data. */
    Optional<String> of(String example) {
        Matcher values = VALUES.matcher(example);
        return values.find() ? Optional.of(overRows(example, values)) : withColumns(example);
    }

    /** The first literal is data, and so are the next of its kind while there are columns. The rest are settings, such as patterns. */
    private Optional<String> withColumns(String example) {
        Matcher literals = LITERAL.matcher(example);
        if (!literals.find()) {
            return Optional.empty();
        }
        List<String> kind = columnsFor(literals.group());
        Iterator<String> unused = kind.iterator();
        return Optional.of(literals.replaceAll(
                literal -> unused.hasNext() && columnsFor(literal.group()).equals(kind)
                        ? unused.next()
                        : Matcher.quoteReplacement(literal.group())));
    }

    /** An aggregate or a window function gets columns like the first row of its VALUES, in a thousand groups. */
    private String overRows(String example, Matcher values) {
        List<String> literals = LITERAL.matcher(values.group(1))
                .results()
                .map(MatchResult::group)
                .toList();
        List<String> names = List.of(values.group(2).split(", "));
        List<String> selected = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            List<String> kind = columnsFor(literals.get(i));
            selected.add(kind.get(i % kind.size()) + " AS " + names.get(i));
        }
        String query =
                example.substring(0, values.start()) + "(SELECT bucket, " + String.join(", ", selected) + " FROM t)";
        return query.contains("OVER (")
                ? query.replace("OVER (", "OVER (PARTITION BY bucket ")
                : query + " GROUP BY bucket";
    }

    private List<String> columnsFor(String literal) {
        return columns.entrySet().stream()
                .filter(kind -> literal.matches(kind.getKey()))
                .findFirst()
                .orElseThrow()
                .getValue();
    }
}
