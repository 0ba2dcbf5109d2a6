package dev.mullion.connector.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.planner.catalog.TableProvider;
import dev.mullion.planner.catalog.TableSpec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTablesTest {
    @TempDir
    Path folder;

    @Test
    void aFolderIsReadInNameOrderWithoutHiddenFiles() throws Exception {
        write("b.csv", "n\n2", "a.csv", "N\n1", "empty.csv", "", "_SUCCESS", "x", ".a.csv.crc", "x", "_tmp/c.csv", "x");
        assertThat(rows(open(""))).hasToString("[[1], [2]]");
        write("c.csv", "n\n3");
        assertThat(rows(open(""))).hasToString("[[1], [2], [3]]");
    }

    @Test
    void manyFilesKeepTheirOrderAndTheirFirstError() throws Exception {
        for (int n = 100; n < 200; n++) {
            write(n + ".csv", "n\n" + n);
        }
        assertThat(rows(open("")))
                .map(row -> row.getFirst().toString())
                .isEqualTo(IntStream.range(100, 200).mapToObj(Integer::toString).toList());
        write("150.csv", "other\n1", "190.csv", "other\n1");
        assertThatThrownBy(() -> rows(open(""))).hasMessageContaining("150.csv");
    }

    @Test
    void patternsFollowSpark() throws Exception {
        write("x/a1.csv", "n\n1", "x/b2.csv", "n\n2", "y/a3.csv", "n\n3", "y/notes.md", "");
        assertThat(rows(open("*/a?.csv"))).hasToString("[[1], [3]]");
        assertThat(rows(open("x/[^a]*"))).hasToString("[[2]]");
        assertThat(rows(open("{y/a3,x/{a1,zz}}.csv"))).hasToString("[[1], [3]]");
        assertThat(rows(open("[w-x]"))).hasToString("[[1], [2]]");
        assertThatThrownBy(() -> open("x/[a")).hasMessageContaining("not valid");
    }

    @Test
    void aPathThatExistsIsNoPattern() throws Exception {
        write("a[1].csv", "n\n1", "a1.csv", "n\n2");
        assertThat(rows(open("a[1].csv"))).hasToString("[[1]]");
    }

    @Test
    void aMissingPathNamesTheNearestOne() throws IOException {
        write("data/visits.csv", "n\n1");
        assertThatThrownBy(() -> open("data/vists.csv")).hasMessageContainingAll("PATH_NOT_FOUND", "visits.csv");
        assertThatThrownBy(() -> open("dta/visits.csv")).hasMessageContainingAll("PATH_NOT_FOUND", ": data.");
        assertThatThrownBy(() -> open("data/*.tsv")).hasMessageContaining("No file matches");
    }

    @Test
    void filesWithOtherHeadersAreRefused() throws IOException {
        write("a.csv", "x,y\n1,2", "b.csv", "y,x\n2,1");
        assertThatThrownBy(() -> rows(open(""))).hasMessageContainingAll("b.csv has 'y'", "a.csv has 'x'");
    }

    @Test
    void foldersNamedKeyValueBecomeColumns() throws Exception {
        write(
                "day=1970-01-02/city=S%2FP/a.csv",
                "n\n1", "day=1970-01-03/city=__HIVE_DEFAULT_PARTITION__/a.csv", "n\n2");
        ReadableTable table = open("");
        assertThat(table.schema().simpleName()).isEqualTo("struct<n:bigint,day:date,city:string>");
        assertThat(rows(table)).hasToString("[[1, 1, S/P], [2, 2, null]]");
        assertThat(rows(table, List.of(1, 0, 1), List.of(new ValueRange(1, 2, null))))
                .hasToString("[[2, 2, 2]]");
        assertThat(rows(table, List.of(2), List.of(new ValueRange(2, "A", "Z"))))
                .hasToString("[[S/P]]");
    }

    @Test
    void readsPartitionedParquetThatDuckDbWrote() throws Exception {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (SELECT range AS n, range % 2 AS odd FROM range(4) ORDER BY n) TO '" + folder
                    + "' (FORMAT parquet, PARTITION_BY odd)");
        }
        assertThat(open("").schema().simpleName()).isEqualTo("struct<n:bigint,odd:int>");
        assertThat(rows(open(""))).hasToString("[[0, 0], [2, 0], [1, 1], [3, 1]]");
        assertThat(rows(open(""), List.of(1), List.of(new ValueRange(1, 1, 1)))).hasToString("[[1], [1]]");
        Map<String, String> options = Map.of("path", folder.toString(), "vectorized", "true");
        assertThatThrownBy(() -> open(new TableSpec("parquet", options, null))).hasMessageContaining("vectorized");
    }

    @Test
    void aDeclaredPartitionColumnKeepsItsTypeAndComesLast() throws Exception {
        write("month=01/a.csv", "7");
        StructType schema = new StructType(
                List.of(new Field("month", ScalarType.STRING, true), new Field("n", ScalarType.INT, true)));
        assertThat(rows(open(new TableSpec("csv", Map.of("path", folder.toString()), schema))))
                .hasToString("[[7, 01]]");
    }

    @Test
    void otherSubfoldersAreReadOnRequestAndNeverIgnored() throws Exception {
        write("a.csv", "1", "old/b.csv", "2");
        assertThatThrownBy(() -> open("")).hasMessageContainingAll("subfolder old", "recursiveFileLookup");
        Map<String, String> options = Map.of("path", folder.toString(), "recursivefilelookup", "true");
        assertThat(rows(open(new TableSpec("csv", options, null)))).hasToString("[[1], [2]]");
    }

    @Test
    void filesBesidePartitionsAreRefused() throws IOException {
        write("a.csv", "1", "k=1/b.csv", "2");
        assertThatThrownBy(() -> open("")).hasMessageContaining("CONFLICTING_PARTITION_COLUMN_NAMES");
    }

    @Test
    void aLinkToAnEnclosingFolderIsRefused() throws IOException {
        Files.createSymbolicLink(folder.resolve("loop"), folder);
        assertThatThrownBy(() -> open("")).hasMessageContaining("link");
    }

    @Test
    void smallFilesShareAPiece() throws Exception {
        for (int i = 100; i < 200; i++) {
            write(i + ".csv", "n\n" + i);
        }
        assertThat(open("").pieces(List.of(0), List.of())).hasSize(2);
        assertThat(rows(open("")).stream().map(List::getFirst))
                .containsExactlyElementsOf(
                        IntStream.range(100, 200).mapToObj(i -> (long) i).toList());
    }

    @Test
    void aLargeFileIsCutIntoPiecesThatHoldEachRowOnce() throws Exception {
        String padding = "," + "x".repeat(1000) + "\n";
        write("large.csv", IntStream.range(0, 40_000).mapToObj(n -> n + padding).collect(Collectors.joining()));
        ReadableTable table = open("large.csv");
        assertThat(table.pieces(List.of(0), List.of())).hasSize(3);
        assertThat(rows(table, List.of(0), List.of()).stream()
                        .map(List::getFirst)
                        .toList())
                .isEqualTo(LongStream.range(0, 40_000).boxed().toList());

        try (BatchReader reader = table.pieces(List.of(0), List.of()).getFirst().open(4096)) {
            write("large.csv", "");
            assertThatThrownBy(() -> Stream.generate(reader::next).limit(100).toList())
                    .hasMessageContaining("became shorter");
        }
    }

    @Test
    void theFormatOfABarePathMustShowInItsNames() throws IOException {
        write("a.csv", "1", "b.parquet", "", "c.xml", "");
        assertThatThrownBy(() -> open("[ab]*")).hasMessageContaining("both CSV and Parquet");
        assertThatThrownBy(() -> open("c.xml")).hasMessageContaining("does not end in");
        assertThat(new FileTables().open(new TableSpec("jdbc", Map.of(), null), Settings.DEFAULTS))
                .isEmpty();
    }

    /** Takes a name, a text, a name, a text and so on. */
    private void write(String... files) throws IOException {
        for (int i = 0; i < files.length; i += 2) {
            Path path = folder.resolve(files[i]);
            Files.createDirectories(path.getParent());
            Files.writeString(path, files[i + 1]);
        }
    }

    private ReadableTable open(String path) {
        return open(new TableSpec(null, Map.of("path", folder + "/" + path), null));
    }

    private static ReadableTable open(TableSpec spec) {
        TableProvider provider =
                ServiceLoader.load(TableProvider.class).findFirst().orElseThrow();
        return (ReadableTable) provider.open(spec, Settings.DEFAULTS).orElseThrow();
    }

    private static List<List<Object>> rows(ReadableTable table) throws Exception {
        return rows(
                table,
                IntStream.range(0, table.schema().fields().size()).boxed().toList(),
                List.of());
    }

    private static List<List<Object>> rows(ReadableTable table, List<Integer> fields, List<ValueRange> ranges)
            throws Exception {
        List<List<Object>> rows = new ArrayList<>();
        for (Piece piece : table.pieces(fields, ranges)) {
            try (BatchReader reader = shipped(piece).open(3)) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    for (int row = 0; row < batch.size(); row++) {
                        List<Object> values = new ArrayList<>();
                        for (int i = 0; i < fields.size(); i++) {
                            values.add(Values.get(
                                    batch.column(i), row, table.schema().types().get(fields.get(i))));
                        }
                        rows.add(values);
                    }
                }
            }
        }
        return rows;
    }

    /** The piece as another machine would get it. */
    private static Piece shipped(Piece piece) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(piece);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return (Piece) in.readObject();
        }
    }
}
