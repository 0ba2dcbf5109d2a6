package dev.mullion.benchmarks.peer;

import static java.util.stream.Collectors.joining;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Given {@code tpch} or {@code tpcds}, a scale and a folder, writes there each table's rows as NAME.tbl, its columns as
 * NAME.columns in the form that DuckDB takes, and each query as NAME.sql. The rows come from Trino's generators, and
 * the queries from the jar of Spark's tests.
 */
public final class TpcFiles {
    private static final int MOST_QUERIES = 99;

    private TpcFiles() {}

    public static void main(String[] arguments) throws IOException {
        String benchmark = arguments[0];
        double scale = Double.parseDouble(arguments[1]);
        Path folder = Path.of(arguments[2]);
        if (benchmark.equals("tpch")) {
            writeTpch(scale, folder);
        } else {
            Table.getBaseTables().parallelStream().forEach(table -> writeTpcds(table, scale, folder));
        }
        for (int number = 1; number <= MOST_QUERIES; number++) {
            for (String part : List.of("", "a", "b")) {
                String name = "q" + number + part + ".sql";
                try (InputStream text = ClassLoader.getSystemResourceAsStream(benchmark + "/" + name)) {
                    if (text != null) {
                        Files.write(folder.resolve(name), text.readAllBytes());
                    }
                }
            }
        }
    }

    private static void writeTpch(double scale, Path folder) throws IOException {
        for (TpchTable<?> table : TpchTable.getTables()) {
            try (Writer out = start(
                    folder, table.getTableName(), table.getColumns().stream().map(TpcFiles::declare))) {
                for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
                    String line = row.toLine();
                    out.append(line, 0, line.length() - 1).append('\n');
                }
            }
        }
    }

    private static void writeTpcds(Table table, double scale, Path folder) {
        Session session = Session.getDefaultSession().withScale(scale).withTable(table);
        try (Writer out =
                start(folder, table.getName(), Stream.of(table.getColumns()).map(TpcFiles::declare))) {
            for (List<List<String>> rowAndChildren : Results.constructResults(table, session)) {
                out.append(rowAndChildren.getFirst().stream()
                        .map(value -> Objects.toString(value, ""))
                        .collect(joining("|", "", "\n")));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static Writer start(Path folder, String table, Stream<String> columns) throws IOException {
        Files.writeString(folder.resolve(table + ".columns"), columns.collect(joining(", ", "{", "}")));
        return Files.newBufferedWriter(folder.resolve(table + ".tbl"));
    }

    private static String declare(TpchColumn<?> column) {
        String type = switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case DOUBLE -> "DECIMAL(12,2)";
            case INTEGER, DATE, VARCHAR -> column.getType().getBase().name();
        };
        return "'%s': '%s'".formatted(column.getColumnName(), type);
    }

    private static String declare(Column column) {
        ColumnType given = column.getType();
        String type = switch (given.getBase()) {
            case IDENTIFIER, INTEGER -> "INTEGER";
            case DATE -> "DATE";
            case DECIMAL ->
                "DECIMAL(%d,%d)"
                        .formatted(
                                given.getPrecision().orElseThrow(),
                                given.getScale().orElseThrow());
            case CHAR, VARCHAR, TIME -> "VARCHAR";
        };
        // The queries follow an older edition, in which this column has a shorter name.
        return "'%s': '%s'".formatted(column.getName().replace("c_last_review_date_sk", "c_last_review_date"), type);
    }
}
