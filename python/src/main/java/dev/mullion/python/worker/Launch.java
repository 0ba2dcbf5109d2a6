package dev.mullion.python.worker;

import dev.mullion.columns.setting.Settings;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a worker is started. Only tasks with equal launches share workers.
 *
 * @param owner the session, whose workers no other session uses
 * @param python the program, or null to leave the choice to the process that runs the job
 */
public record Launch(String owner, @Nullable String python, Map<String, String> variables, Uploads uploads)
        implements Serializable {
    private static final String VARIABLE = "spark.executorEnv.";

    /** As the settings say, with {@code own} as further environment variables. */
    public static Launch of(String owner, Settings settings, Map<String, String> own, Uploads uploads) {
        Map<String, String> values = settings.values();
        Map<String, String> variables = values.entrySet().stream()
                .filter(setting -> setting.getKey().startsWith(VARIABLE))
                .collect(Collectors.toMap(
                        setting -> setting.getKey().substring(VARIABLE.length()),
                        Map.Entry::getValue,
                        (a, b) -> b,
                        HashMap::new));
        variables.putAll(own);
        String python = values.getOrDefault("spark.sql.execution.pyspark.python", values.get("spark.pyspark.python"));
        // As in Spark, the variable of the process that makes the job also holds for a cluster's workers.
        return new Launch(owner, python != null ? python : System.getenv("PYSPARK_PYTHON"), variables, uploads);
    }

    String program() {
        return python != null ? python : System.getenv().getOrDefault("PYSPARK_PYTHON", "python3");
    }
}
