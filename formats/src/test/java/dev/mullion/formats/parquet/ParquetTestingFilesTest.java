package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mullion.columns.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The files that many writers made for apache/parquet-testing, where a copy lies beside the project. */
class ParquetTestingFilesTest {
    /** Tests run in the module's folder. */
    private static final Path FOLDER = Path.of("../../shared/data/parquet-testing");

    @TestFactory
    Stream<DynamicTest> everyFileGivesItsValues() throws IOException {
        assumeTrue(Files.isDirectory(FOLDER), "There is no ../shared/data/parquet-testing beside the project.");
        List<Path> files;
        try (Stream<Path> listing = Files.list(FOLDER)) {
            files = listing.filter(path -> path.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
        assertThat(files).isNotEmpty();
        return files.stream().map(path -> dynamicTest(path.getFileName().toString(), () -> check(path)));
    }

    private static void check(Path path) {
        StructType schema = Scans.open(path).schema();
        List<List<Object>> expected = expectedRows(path, schema);
        for (int batchSize : new int[] {7, Scans.BATCH_SIZE}) {
            Scans.assertSameRows(Scans.rows(path, schema, batchSize), expected);
        }
    }

    /** DuckDB's answer, except where it misreads or refuses the file. */
    private static List<List<Object>> expectedRows(Path path, StructType schema) {
        return switch (path.getFileName().toString()) {
            case "int96_from_spark.parquet" -> {
                List<List<Object>> rows = DuckDb.rows(path, schema);
                Instant asSparkReadsIt = Instant.parse("+290000-12-30T23:00:00Z");
                rows.set(5, List.of(asSparkReadsIt.getEpochSecond() * 1_000_000));
                yield rows;
            }
            case "byte_stream_split_extended.gzip.parquet" ->
                DuckDb.rows(path, schema, field -> field - field % 2); // Each split column follows its plain twin.
            case "map_no_value.parquet" ->
                IntStream.of(1, 4, 7)
                        .mapToObj(first -> List.of(first, first + 1, first + 2))
                        .map(keys -> List.<Object>of(
                                keys.stream()
                                        .map(key -> Arrays.asList(key, null))
                                        .toList(),
                                keys,
                                keys))
                        .toList();
            default -> DuckDb.rows(path, schema);
        };
    }
}
