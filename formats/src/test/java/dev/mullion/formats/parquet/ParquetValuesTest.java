package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.FlatVector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Types, codecs, encodings and nulls are read as DuckDB reads them. */
class ParquetValuesTest {
    private static final String SOME_NULLS = "hash(i, c) % 5 = 0";
    private static final long ALL_DISTINCT = 1L << 40;

    @TempDir
    Path folder;

    @Test
    void typesAreSparks() {
        Path path = DuckDb.write(folder, SampleColumns.query(1, 1, "false"));
        assertThat(Scans.open(path).schema().types()).map(DataType::simpleName).isEqualTo(SampleColumns.sparkTypes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "zstd", "gzip", "lz4_raw"})
    void codecs(String codec) {
        assertAgrees(DuckDb.write(folder, SampleColumns.query(700, 300, SOME_NULLS), "COMPRESSION " + codec), 4096);
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true", SOME_NULLS, "i = 2047", "i <> 2100", "i // 300 % 2 = 0"})
    void nullPatternsInEveryEncoding(String isNull) {
        String small = "ROW_GROUP_SIZE 2048, DATA_PAGE_SIZE_LIMIT 1000";
        assertAgrees(DuckDb.write(folder, SampleColumns.query(2500, 40, isNull), small), 7, 4096);
        String distinct = SampleColumns.query(2500, ALL_DISTINCT, isNull);
        assertAgrees(DuckDb.write(folder, distinct, small, "DICTIONARY_SIZE_LIMIT 0"), 1, 1000);
        assertAgrees(DuckDb.write(folder, distinct, small, "DICTIONARY_SIZE_LIMIT 0", "PARQUET_VERSION v2"), 333);
    }

    @Test
    void rareEncodings() {
        Path path = DuckDb.write(folder, SampleColumns.query(2500, ALL_DISTINCT, SOME_NULLS), "PARQUET_VERSION v2");
        assertThat(DuckDb.encodings(path))
                .contains("DELTA_BINARY_PACKED", "DELTA_LENGTH_BYTE_ARRAY", "BYTE_STREAM_SPLIT");
        assertAgrees(path, 4096);
    }

    @Test
    void int96Timestamps() {
        Path path = DuckDb.write(
                folder,
                "SELECT make_timestamp(nullif(i, 3) * 987654321987654 - 60000000000000000) t FROM range(99) t(i)",
                "WRITE_TIMESTAMP_AS_INT96 true");
        assertThat(Scans.open(path).schema().types()).containsExactly(ScalarType.TIMESTAMP);
        assertAgrees(path, 10);
    }

    @Test
    void nanosecondsBeforeTheEpochRoundDown() {
        Path path = DuckDb.write(folder, "SELECT make_timestamp_ns(n) FROM (VALUES (-1001), (-1), (999)) t(n)");
        assertThat(Scans.column(path, ScalarType.TIMESTAMP_NTZ)).containsExactly(-2L, -1L, 0L);
    }

    @Test
    void aFileWithoutRowsHasASchemaAndNoPieces() {
        ParquetFile file = Scans.open(DuckDb.write(folder, "SELECT 1 AS a WHERE false"));
        assertThat(file.schema()).isEqualTo(Scans.table("a", ScalarType.INT));
        assertThat(file.pieces(file.schema(), List.of(0), List.of())).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(WriterVersion.class)
    void dictionariesThatFillUpInSmallPages(WriterVersion version) throws IOException {
        Path path = mixedPages(folder, version, 3000);
        assertThat(DuckDb.encodings(path))
                .contains(version == WriterVersion.PARQUET_2_0 ? "DELTA_BYTE_ARRAY" : "PLAIN_DICTIONARY");
        assertAgrees(path, 1, 7, 500, 4096);
    }

    @Test
    void olderFormsOfLists() throws IOException {
        String schema = """
                message m {
                  repeated int32 bare;
                  optional group a (LIST) { repeated int32 element; }
                  optional group b (LIST) { repeated group array { required int32 x; } }
                  optional group c (LIST) { repeated group c_tuple { required int32 x; } }
                  optional group d (LIST) { repeated group pair { required int32 x; optional int32 y; } }
                  optional group e (LIST) { repeated group bag { optional int32 array; } }
                  optional group f (LIST) { repeated group array (LIST) { repeated int32 array; } }
                  optional group g (MAP) { repeated group map (MAP_KEY_VALUE) { required int32 key; optional int32 value; } }
                }""";
        Path path = ReferenceWriter.write(
                folder, schema, ParquetProperties.builder().build(), 2, (i, row) -> {
                    if (i == 0) {
                        row.append("bare", 1).append("bare", 2).addGroup("a").append("element", 3);
                        row.addGroup("b").addGroup(0).add("x", 4);
                        row.addGroup("c").addGroup(0).add("x", 5);
                        row.addGroup("d").addGroup(0).add("x", 6);
                        row.addGroup("e").addGroup(0).add("array", 7);
                        row.addGroup("f").addGroup(0).append("array", 8).append("array", 9);
                        row.addGroup("g").addGroup(0).append("key", 10).append("value", 11);
                    }
                });
        assertThat(Scans.open(path).schema().simpleName())
                .isEqualTo("struct<bare:array<int>,a:array<int>,b:array<struct<x:int>>,c:array<struct<x:int>>,"
                        + "d:array<struct<x:int,y:int>>,e:array<int>,f:array<array<int>>,g:map<int,int>>");
        assertThat(Scans.rows(path))
                .map(Object::toString)
                .containsExactly(
                        "[[1, 2], [3], [[4]], [[5]], [[6, null]], [7], [[8, 9]], [[10, 11]]]",
                        "[[], null, null, null, null, null, null, null]");
    }

    @Test
    void aChunksBatchesShareOneDictionaryThatGainsItsNullLate() {
        Path path = DuckDb.write(folder, "SELECT if(i IN (250, 450), NULL, 'v' || i % 3) s FROM range(600) t(i)");
        List<FlatVector> dictionaries = batches(path, 100).stream()
                .map(batch -> ((DictionaryVector) batch.column(0)).dictionary())
                .toList();
        assertThat(dictionaries.getFirst()).isSameAs(dictionaries.get(1));
        assertThat(dictionaries.getFirst().nulls()).isNull();
        assertThat(dictionaries.subList(2, 6)).containsOnly(dictionaries.getLast());
        assertThat(dictionaries.getLast().nulls()).containsExactly(false, false, false, true);
    }

    @Test
    void batchesWithoutNullsHaveNoFlags() {
        Path path = DuckDb.write(folder, "SELECT nullif(i, 150) FROM range(300) t(i)");
        assertThat(batches(path, 100))
                .map(batch -> batch.column(0).flatten().nulls() != null)
                .containsExactly(false, true, false);
    }

    /** Columns whose pages end at different rows, and whose dictionaries fill up after a while. */
    static Path mixedPages(Path folder, WriterVersion version, int rows) throws IOException {
        ParquetProperties properties = ParquetProperties.builder()
                .withWriterVersion(version)
                .withPageSize(700)
                .withMinRowCountForPageSizeCheck(13)
                .withPageRowCountLimit(311)
                .withDictionaryPageSize(600)
                .build();
        String schema = """
                message m {
                  required int64 id;
                  optional binary text (STRING);
                  optional boolean flag;
                  optional fixed_len_byte_array(3) code;
                  optional int32 small;
                  optional group point { optional double x; }
                  optional group tags (LIST) { repeated group list { optional int32 element; } }
                }""";
        Random random = new Random(1);
        return ReferenceWriter.write(folder, schema, properties, rows, (i, row) -> {
            int value = random.nextInt(i < rows / 3 ? 10 : 100_000);
            row.add("id", (long) i);
            if (random.nextInt(4) > 0) {
                row.append("text", "value " + value)
                        .append("flag", value % 3 == 0)
                        .append("small", value % 7);
                row.add("code", Binary.fromConstantByteArray(new byte[] {1, (byte) (value >> 8), (byte) value}));
                row.addGroup("point").add("x", value / 4.0);
                Group tags = row.addGroup("tags");
                for (int k = i == 40 ? 2500 : value % 4; k > 0; k--) {
                    tags.addGroup(0).add("element", value + k % 5);
                }
            }
        });
    }

    private static List<Batch> batches(Path path, int batchSize) {
        ParquetFile file = Scans.open(path);
        return Scans.batches(file.pieces(file.schema(), List.of(0), List.of()), batchSize);
    }

    private static void assertAgrees(Path path, int... batchSizes) {
        StructType schema = Scans.open(path).schema();
        List<List<Object>> expected = DuckDb.rows(path, schema);
        assertThat(expected).isNotEmpty();
        for (int batchSize : batchSizes) {
            Scans.assertSameRows(Scans.rows(path, schema, batchSize), expected);
        }
    }
}
