package dev.mullion.benchmarks.peer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** Flink SQL, in streaming mode until a SET chooses batch. The arguments are the parallelism, and perhaps a cluster's REST port. */
public final class FlinkSqlPeer {
    /** Flink leaves this statement to its SQL client. */
    private static final Pattern SET = Pattern.compile("SET '(.*)' = '(.*)'");

    private static final Pattern QUERY = Pattern.compile("(?i)(\\s|--.*)*(SELECT|WITH)\\b");

    private final Configuration settings;
    private TableEnvironment tables;

    private FlinkSqlPeer(Configuration settings) {
        this.settings = settings;
        tables = TableEnvironment.create(settings);
    }

    public static void main(String[] arguments) throws IOException {
        Configuration settings = FlinkSettings.withParallelism(arguments[0]);
        settings.setString("table.local-time-zone", "UTC");
        settings.setString("taskmanager.memory.managed.size", "1g");
        if (arguments.length > 1) {
            settings.setString("execution.target", "remote");
            settings.setString("rest.address", "127.0.0.1");
            settings.setString("rest.port", arguments[1]);
        }
        StatementLoop.serve(new FlinkSqlPeer(settings)::rowsOf);
    }

    private List<List<@Nullable Object>> rowsOf(String sql) throws Exception {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Matcher set = SET.matcher(sql.strip());
        if (set.matches() && set.group(1).equals("execution.runtime-mode")) {
            settings.setString(set.group(1), set.group(2));
            tables = TableEnvironment.create(settings); // An environment keeps the mode that it was made in.
        } else if (set.matches()) {
            tables.getConfig().set(set.group(1), set.group(2));
        } else if (QUERY.matcher(sql).lookingAt()) {
            try (CloseableIterator<Row> result = tables.executeSql(sql).collect()) {
                result.forEachRemaining(row -> rows.add(IntStream.range(0, row.getArity())
                        .mapToObj(row::getField)
                        .toList()));
            }
        } else {
            tables.executeSql(sql).await();
        }
        return rows;
    }
}
