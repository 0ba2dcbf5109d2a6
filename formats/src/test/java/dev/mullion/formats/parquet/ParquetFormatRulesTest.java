package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.parquet.write.Compression;
import dev.mullion.formats.parquet.write.ParquetWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rules of the format's specification that the usual writers never put to the test. */
class ParquetFormatRulesTest {
    private static final HexFormat HEX = HexFormat.of();

    @TempDir
    Path folder;

    @Test
    void levelsMayBePackedWithTheirHighestBitFirst() throws IOException {
        // The levels 2, 0, 1, 2, 2 of a field in a struct, and three values.
        Path path = onePage(
                2,
                5,
                Encoding.BIT_PACKED,
                CompressionCodec.UNCOMPRESSED,
                HEX.parseHex("8680" + "070000000800000009000000"),
                14);
        assertThat(Scans.rows(path)).hasToString("[[[7]], [null], [[null]], [[8]], [[9]]]");
    }

    @Test
    void aFrameOfHadoopsLz4MayHaveSeveralBlocks() throws IOException {
        byte[] plain = HEX.parseHex("020000000601" + "070000000800000009000000");
        ByteBuffer frame = ByteBuffer.allocate(100).putInt(plain.length);
        for (int from = 0; from < plain.length; from += 6) {
            byte[] block = LZ4Factory.safeInstance().fastCompressor().compress(plain, from, 6);
            frame.putInt(block.length).put(block);
        }
        Path path = onePage(
                1, 3, Encoding.RLE, CompressionCodec.LZ4, Arrays.copyOf(frame.array(), frame.position()), plain.length);
        assertThat(Scans.rows(path)).hasToString("[[7], [8], [9]]");
    }

    @Test
    void anEncodingOrCodecOfALaterVersionIsNotCalledDamage() throws IOException {
        byte[] body = HEX.parseHex("020000000201" + "07000000");
        Path encoding = onePage(1, 1, Encoding.RLE, CompressionCodec.UNCOMPRESSED, body, body.length);
        replace(encoding, "1502150015061506", "1502154015061506");
        assertThatThrownBy(() -> Scans.rows(encoding))
                .hasMessageContainingAll("`c1`", "row 1", "an unknown encoding is not supported");
        Path codec = onePage(1, 1, Encoding.RLE, CompressionCodec.UNCOMPRESSED, body, body.length);
        replace(codec, "63311500", "63311540");
        assertThatThrownBy(() -> Scans.rows(codec)).hasMessageContaining("an unknown codec is not supported");
    }

    @Test
    void boundsInAnUnknownOrderAreIgnored() throws IOException {
        Path path = write(ScalarType.INT, List.of(1, 2));
        assertThat(piecesFrom(path, 3)).isEmpty();
        replace(path, "191c1c0000", "191c9c0000"); // The list of orders has a ninth kind.
        assertThat(piecesFrom(path, 3)).hasSize(1);
    }

    @Test
    void boundsOfAnUnknownLogicalTypeAreIgnored() throws IOException {
        Path path = write(ScalarType.STRING, List.of("a", "b"));
        assertThat(piecesFrom(path, "c")).isEmpty();
        replace(path, "4c1c0000", "4c9c0000"); // No logical type has the number 9.
        assertThat(piecesFrom(path, "c")).hasSize(1);
        assertThat(Scans.rows(path)).hasToString("[[a], [b]]");
    }

    @Test
    void aMapCannotHaveANullKey() throws IOException {
        String schema =
                "message m { optional group m (MAP) { repeated group e { optional int32 key; optional int32 value; } } }";
        Path path = ReferenceWriter.write(
                folder,
                schema,
                ParquetProperties.builder().build(),
                2,
                (i, row) -> row.addGroup(0).addGroup(0).add(i, 7));
        assertThatThrownBy(() -> Scans.rows(path))
                .hasMessageContainingAll("`m`", "rows 1 to 2", "a map has a NULL key");
    }

    @Test
    void theWriterCountsNaNs() throws IOException {
        for (DataType type : List.of(ScalarType.FLOAT, ScalarType.DOUBLE)) {
            Path numbers = write(type, Arrays.asList(0.0, null, 2.0));
            assertThat(statistics(numbers).isSetNan_count()).isTrue();
            assertThat(piecesFrom(numbers, 3.0)).isEmpty();
            Path withNaNs = write(
                    type, Arrays.asList(1.0, Double.NaN, null, 2.0, Double.NaN, 1.0, Math.copySign(Double.NaN, -1)));
            assertThat(statistics(withNaNs).nan_count).isEqualTo(3);
            assertThat(piecesFrom(withNaNs, 3.0)).hasSize(1);
        }
    }

    @Test
    void aLocalTimestampAlsoHasTheOlderAnnotation() throws IOException {
        Path path = write(ScalarType.TIMESTAMP_NTZ, List.of(1L));
        assertThat(Footers.read(path).schema.getLast().converted_type).isEqualTo(ConvertedType.TIMESTAMP_MICROS);
        assertThat(Scans.open(path).schema().types()).containsExactly(ScalarType.TIMESTAMP_NTZ);
    }

    @Test
    void moreRowsThanThePagesCouldHoldAreRefused() throws IOException {
        Path path = write(ScalarType.INT, List.of(1));
        Footers.edit(
                path,
                footer -> footer.row_groups
                        .getFirst()
                        .setNum_rows(1L << 50)
                        .columns
                        .getFirst()
                        .meta_data
                        .setNum_values(1L << 50));
        assertThatThrownBy(() -> Scans.open(path)).hasMessageContaining("its footer is corrupt");
    }

    @Test
    void dictionariesOfAWideFileDoNotFillItsRowGroups() throws IOException {
        int width = 5000;
        int rows = 100;
        StructType schema = new StructType(IntStream.range(0, width)
                .mapToObj(i -> new Field("c" + i, ScalarType.INT, true))
                .toList());
        Vector[] columns = new Vector[width];
        Arrays.fill(columns, new IntVector(rows, IntStream.range(0, rows).toArray(), null));
        ParquetWriter writer = new ParquetWriter(OutputStream.nullOutputStream(), schema, Compression.NONE);
        writer.write(new Batch(rows, columns));
        assertThat(writer.heldBytes()).isLessThan(2L * Integer.BYTES * rows * width);
    }

    private static Statistics statistics(Path path) throws IOException {
        return Footers.read(path).row_groups.getFirst().columns.getFirst().meta_data.statistics;
    }

    private static List<ParquetPiece> piecesFrom(Path path, Object least) {
        ParquetFile file = Scans.open(path);
        return file.pieces(file.schema(), List.of(), List.of(new ValueRange(0, least, null)));
    }

    /** Thrift cannot write what it does not know. */
    private static void replace(Path path, String hex, String other) throws IOException {
        String file = HEX.formatHex(Files.readAllBytes(path));
        assertThat(file).containsOnlyOnce(hex);
        Files.write(path, HEX.parseHex(file.replace(hex, other)));
    }

    /** Each value is a batch of its own. */
    private Path write(DataType type, List<?> values) throws IOException {
        Path path = Files.createTempFile(folder, "", ".parquet");
        try (OutputStream out = Files.newOutputStream(path)) {
            ParquetWriter writer = new ParquetWriter(out, Scans.table("c", type), Compression.NONE);
            for (Object value : values) {
                writer.write(new Batch(1, Values.constant(type, value, 1)));
            }
            writer.finish();
        }
        return path;
    }

    /** A file with one column of optional ints, at that depth in optional structs. */
    private Path onePage(int depth, int rows, Encoding levels, CompressionCodec codec, byte[] body, int plainLength)
            throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(Footers.MAGIC);
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, plainLength, body.length)
                        .setData_page_header(new DataPageHeader(rows, Encoding.PLAIN, levels, levels)),
                file);
        file.write(body);
        List<SchemaElement> schema = new ArrayList<>();
        for (int level = 0; level <= depth; level++) {
            SchemaElement element = new SchemaElement("c" + level).setRepetition_type(FieldRepetitionType.OPTIONAL);
            schema.add(level < depth ? element.setNum_children(1) : element.setType(Type.INT32));
        }
        int length = file.size() - Footers.MAGIC.length;
        ColumnMetaData chunk = new ColumnMetaData(
                Type.INT32, List.of(Encoding.PLAIN), List.of("c1"), codec, rows, length, length, Footers.MAGIC.length);
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), length, rows);
        Footers.append(file, new FileMetaData(1, schema, rows, List.of(group)));
        return Files.write(Files.createTempFile(folder, "", ".parquet"), file.toByteArray());
    }
}
