package dev.mullion.benchmarks.peer;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** Flink SQL in streaming mode, for CREATE TABLE and INSERT. The arguments are the parallelism, and perhaps a cluster's REST port. */
public final class FlinkSqlPeer {
    /** Flink leaves this statement to its SQL client. */
    private static final Pattern SET = Pattern.compile("SET '(.*)' = '(.*)'");

    private FlinkSqlPeer() {}

    public static void main(String[] arguments) throws IOException {
        Configuration settings = FlinkSettings.withParallelism(arguments[0]);
        settings.setString("table.local-time-zone", "UTC");
        settings.setString("taskmanager.memory.managed.size", "1g");
        if (arguments.length > 1) {
            settings.setString("execution.target", "remote");
            settings.setString("rest.address", "127.0.0.1");
            settings.setString("rest.port", arguments[1]);
        }
        TableEnvironment tables = TableEnvironment.create(settings);
        StatementLoop.serve(sql -> {
            Matcher set = SET.matcher(sql.strip());
            if (set.matches()) {
                tables.getConfig().set(set.group(1), set.group(2));
            } else {
                tables.executeSql(sql).await();
            }
            return List.of();
        });
    }
}
