package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How files are cut into pieces. */
class ParquetPiecesTest {
    @TempDir
    Path folder;

    @Test
    void smallRowGroupsAreJoined() {
        ParquetFile file =
                Scans.open(DuckDb.write(folder, "SELECT i % 2 = 0 FROM range(1200000) t(i)", "ROW_GROUP_SIZE 102400"));
        assertThat(file.pieces(file.schema(), List.of(0), List.of()))
                .map(ParquetPiece::rowCount)
                .containsExactly(512_000L, 512_000L, 176_000L);
    }

    @ParameterizedTest
    @EnumSource(WriterVersion.class)
    void aHugeRowGroupIsSplit(WriterVersion version) throws IOException {
        Path path = ParquetValuesTest.mixedPages(folder, version, 5000);
        ParquetFile file = Scans.open(path);
        StructType withoutLists = new StructType(file.schema().fields().subList(0, 6));
        List<ParquetPiece> pieces = file.pieces(withoutLists, Scans.allFields(withoutLists), List.of(), 500);
        assertThat(pieces).hasSizeBetween(6, 10);
        for (int batchSize : new int[] {7, 4096}) {
            Scans.assertSameRows(Scans.rows(pieces, withoutLists, batchSize), DuckDb.rows(path, withoutLists));
        }
    }

    @Test
    void theOnlyRowGroupIsHalvedEvenIfItsColumnsAreSinglePages() {
        Path path = DuckDb.write(folder, "SELECT nullif(i % 7, 3), nullif(i, 9)::VARCHAR FROM range(10001) t(i)");
        ParquetFile file = Scans.open(path);
        List<ParquetPiece> pieces = file.pieces(file.schema(), List.of(0, 1), List.of(), 500);
        assertThat(pieces).map(ParquetPiece::rowCount).containsExactly(5000L, 5001L);
        Scans.assertSameRows(Scans.rows(pieces, file.schema(), 999), DuckDb.rows(path, file.schema()));
    }

    @Test
    void aRowGroupWithListsIsReadWhole() throws IOException {
        ParquetFile file = Scans.open(ParquetValuesTest.mixedPages(folder, WriterVersion.PARQUET_1_0, 5000));
        assertThat(file.pieces(file.schema(), List.of(0, 6), List.of(), 500))
                .map(ParquetPiece::rowCount)
                .containsExactly(5000L);
    }

    @Test
    void countingRowsReadsNoPage() throws IOException {
        Path path = DuckDb.write(folder, "FROM range(5000)");
        byte[] bytes = Files.readAllBytes(path);
        Arrays.fill(bytes, 4, Footers.start(bytes), (byte) -1);
        ParquetFile file = Scans.open(Files.write(path, bytes));
        assertThat(file.rowCount()).isEqualTo(5000);
        assertThat(Scans.batches(file.pieces(file.schema(), List.of(), List.of()), 4096))
                .map(Batch::size)
                .containsExactly(4096, 904);
    }

    @Test
    void piecesSurviveSerialization() throws IOException, ClassNotFoundException {
        Path path = DuckDb.write(folder, SampleColumns.query(50, 1000, "i = c"));
        ParquetFile file = Scans.open(path);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
            output.writeObject(file.pieces(file.schema(), Scans.allFields(file.schema()), List.of())
                    .getFirst());
        }
        try (ObjectInputStream input = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            List<ParquetPiece> pieces = List.of((ParquetPiece) input.readObject());
            Scans.assertSameRows(Scans.rows(pieces, file.schema(), 16), DuckDb.rows(path, file.schema()));
        }
    }
}
