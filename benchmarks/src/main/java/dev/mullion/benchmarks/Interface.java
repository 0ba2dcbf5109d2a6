package dev.mullion.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The ways to reach a feature of {@code interfaces.toml}, each with the fastest peer that has one like it. */
enum Interface {
    SQL("SQL in a warm session", Engine.DUCKDB, 200),
    DATAFRAME("The Java DataFrame API, beside DuckDB's SQL", Engine.DUCKDB, 200),
    PYSPARK("PySpark on mullion serve, beside DuckDB's SQL", Engine.DUCKDB, 20),
    CLI("The command line from launch, beside DuckDB through JDBC", Engine.DUCKDB, 1),
    DATASTREAM("DataStream, with the start of each job", Engine.FLINK, 3);

    private static final String JOB = "job";

    final String title;
    final Engine peer;

    /** The counted runs of the smallest size, which take too little time to be measured once. */
    final int smallRuns;

    Interface(String title, Engine peer, int smallRuns) {
        this.title = title;
        this.peer = peer;
        this.smallRuns = smallRuns;
    }

    /** The interface through which an engine is timed for this one. DuckDB has no DataFrames. */
    Interface on(Engine engine) {
        return engine == Engine.DUCKDB && takesCalls() ? SQL : this;
    }

    List<String> features(Suite features) {
        return features.query().entrySet().stream()
                .filter(feature -> this != DATASTREAM || feature.getValue().containsKey(JOB))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** How an engine is started and set up. */
    Suite suite(Suite features, Engine engine) throws IOException {
        List<String> setup = (this == DATASTREAM ? Suite.load("lambda") : features)
                .setupFor(engine).stream()
                        .map(statement -> takesCalls() ? "sql " + statement : statement)
                        .toList();
        return new Suite(
                this == CLI,
                this == DATASTREAM,
                List.of(engine),
                null,
                0,
                null,
                List.of(),
                Map.of(engine.toString(), setup),
                Map.of());
    }

    String statement(Suite features, Engine engine, String feature, int rows) throws IOException {
        String text = switch (this) {
            case SQL, CLI -> features.sqlFor(engine, feature);
            case DATAFRAME, PYSPARK -> "feature " + feature + " ${sales}";
            case DATASTREAM -> features.query().getOrDefault(feature, Map.of()).getOrDefault(JOB, "");
        };
        return text.replace("${sales}", "${data}/sales-${rows}.parquet").replace("${rows}", String.valueOf(rows));
    }

    private boolean takesCalls() {
        return this == DATAFRAME || this == PYSPARK;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
