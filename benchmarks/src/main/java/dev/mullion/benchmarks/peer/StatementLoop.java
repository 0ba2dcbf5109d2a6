package dev.mullion.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads statements, each ended by a line that holds only {@code ;}, and answers each with a line of JSON. */
final class StatementLoop {
    private StatementLoop() {}

    interface Executor {
        List<List<@Nullable Object>> rowsOf(String sql) throws Exception;
    }

    static void serve(Executor executor) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        PrintStream out = new PrintStream(System.out, true, UTF_8);
        StringBuilder statement = new StringBuilder();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (line.equals(";")) {
                out.println(answer(executor, statement.toString()));
                statement.setLength(0);
            } else {
                statement.append(line).append('\n');
            }
        }
    }

    /** Uses no JSON mapper, because loading one would count against the peer's start. */
    private static String answer(Executor executor, String sql) {
        try {
            StringJoiner rows = new StringJoiner(",", "{\"rows\":[", "]}");
            for (List<@Nullable Object> row : executor.rowsOf(sql)) {
                StringJoiner values = new StringJoiner(",", "[", "]");
                for (Object value : row) {
                    values.add(value == null ? "null" : quote(value));
                }
                rows.add(values.toString());
            }
            return rows.toString();
        } catch (Exception failure) {
            return "{\"error\":{\"message\":" + quote(failure) + "}}";
        }
    }

    private static String quote(Object value) {
        StringBuilder json = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(value.toString(), json);
        return json.append('"').toString();
    }
}
