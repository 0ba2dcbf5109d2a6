package dev.mullion.extreme;

import dev.mullion.DataFrame;
import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.FunctionHelp;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the arguments out of a function's example, which shows one way to get past the function's checks. */
final class Example {
    /** An argument's SQL and its value, if it is a constant. A lambda has no type. */
    record Argument(
            String sql, @Nullable DataType type, @Nullable Object value) {}

    private Example() {}

    /** There are none if the example has an operator in place of a call. */
    static List<Argument> arguments(FunctionHelp help, Session session) {
        String query = help.exampleQuery();
        Matcher call = Pattern.compile(
                        "\\b" + Pattern.quote(help.function().names().getFirst()) + "\\(")
                .matcher(query);
        if (!call.find()) {
            return List.of();
        }
        int from = help.function().example().startsWith("SELECT ") ? query.indexOf(" FROM ") : query.length();
        return split(query.substring(call.end())).stream()
                .map(sql -> describe(sql, query.substring(from < 0 ? query.length() : from), session))
                .toList();
    }

    private static Argument describe(String sql, String from, Session session) {
        if (sql.contains(" -> ")) {
            return new Argument(sql, null, null);
        }
        String table = from.replaceFirst(" GROUP BY (ROLLUP|window|session_window).*", "");
        try {
            DataFrame values = session.sql("SELECT " + sql + table);
            DataType type = values.schema().types().getFirst();
            Object value = values.first().get(0);
            boolean isConstant = table.isEmpty() || sql.matches("(['0-9]|array\\().*");
            return new Argument(isConstant ? sql : "(SELECT " + sql + table + " LIMIT 1)", type, value);
        } catch (MullionException hasKeywords) {
            return new Argument("NULL", ScalarType.STRING, null);
        }
    }

    /** The arguments up to the parenthesis that closes the call. */
    private static List<String> split(String text) {
        List<String> arguments = new ArrayList<>();
        Matcher token = Pattern.compile("'[^']*'|\"[^\"]*\"|[(),]").matcher(text);
        int start = 0;
        for (int depth = 0; depth >= 0 && token.find(); ) {
            depth += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
            if (token.start() > start
                    && (depth < 0 || (depth == 0 && token.group().equals(",")))) {
                arguments.add(text.substring(start, token.start()).strip());
                start = token.end();
            }
        }
        return arguments;
    }
}
