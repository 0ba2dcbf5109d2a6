package dev.mullion.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The suites whose tables and queries are not the project's, and are written into the data folder on first use. */
final class TpcSuite {
    /** The average of decimals has six places in Spark and Mullion, and is a double in DuckDB. */
    private static final double ROUNDING = 0.5e-6;

    private TpcSuite() {}

    static boolean isNamed(String name) {
        return name.equals("tpch") || name.equals("tpcds");
    }

    static Suite load(String name, String scale, Path data) throws IOException, InterruptedException {
        Path marker = Files.createDirectories(data).resolve("generated");
        if (!Files.exists(marker)) {
            Engine.runTool("tpc", "TpcFiles", name, scale, data.toString());
            Files.createFile(marker);
        }
        List<String> make = new ArrayList<>();
        List<String> views = new ArrayList<>();
        List<String> duckdbViews = new ArrayList<>();
        // Without reordering, Flink joins in the written order, which has cross products.
        List<String> flinkTables = new ArrayList<>(List.of(
                "SET 'execution.runtime-mode' = 'batch'", "SET 'table.optimizer.join-reorder-enabled' = 'true'"));
        for (String table : namesOf(data, ".columns")) {
            String file = "'${data}/" + table + ".parquet'";
            String columns = Files.readString(data.resolve(table + ".columns"));
            flinkTables.add("CREATE TABLE %s (%s) WITH ('connector' = 'filesystem', 'format' = 'parquet', 'path' = %s)"
                    .formatted(table, columns.replaceAll("[{}':]", "").replace("VARCHAR", "STRING"), file));
            make.add("COPY (FROM read_csv('${data}/%s.tbl', delim = '|', header = false, columns = %s)) TO %s"
                    .formatted(table, columns, file));
            views.add("CREATE TEMP VIEW %s USING parquet OPTIONS (path %s)".formatted(table, file));
            duckdbViews.add("CREATE VIEW %s AS FROM %s".formatted(table, file));
        }
        Map<String, Map<String, String>> queries = new LinkedHashMap<>();
        for (String query : namesOf(data, ".sql")) {
            String sql = Files.readString(data.resolve(query + ".sql")).strip();
            queries.put(query, Map.of("sql", sql, "flink", sql.replaceAll("\\bvalue\\b", "`value`")));
        }
        // DuckDB cannot read some of the texts of TPC-DS, which are in Spark's dialect.
        List<Engine> engines = name.equals("tpch") ? List.of() : List.of(Engine.MULLION, Engine.SPARK);
        double tolerance = name.equals("tpch") ? ROUNDING : 0;
        return new Suite(
                false,
                false,
                engines,
                null,
                tolerance,
                null,
                make,
                Map.of("sql", views, "duckdb", duckdbViews, "flink", flinkTables),
                queries);
    }

    /** In the order of the numbers in them. */
    private static List<String> namesOf(Path folder, String extension) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(extension))
                    .map(name -> name.substring(0, name.length() - extension.length()))
                    .sorted(Comparator.comparingInt(
                                    (String name) -> name.replaceAll("\\D", "").length())
                            .thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
    }
}
