package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.StructType;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that cannot be read give a message with the file and the cause. */
class ParquetDamageTest {
    private static final int DAMAGED_COPIES = 250;
    private static final long MAX_ALLOCATION = 64 << 20;
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    @TempDir
    Path folder;

    @Test
    void filesThatAreNotParquet() throws IOException {
        Path path = folder.resolve("data.parquet");
        assertRefused(path, "it does not exist");
        assertRefused(Files.writeString(path, ""), "it is empty");
        assertRefused(Files.writeString(path, "PAR1"), "too short");
        assertRefused(Files.writeString(path, "id,name\n1,one\n2,two\n"), "it is not a Parquet file");
        assertRefused(Files.writeString(path, "PAR1 not a footer PAR1"), "its footer is corrupt");
        assertRefused(Files.writeString(path, "PARE not a footer PARE"), "encryption is not supported");
        assertRefused(folder, "Cannot read");
    }

    @Test
    void aTruncatedFile() throws IOException {
        Path path = DuckDb.write(folder, "FROM range(100)");
        byte[] bytes = Files.readAllBytes(path);
        for (int length = 12; length < bytes.length; length++) {
            assertRefused(Files.write(path, Arrays.copyOf(bytes, length)), "truncated");
        }
    }

    @Test
    void aFileThatShrinksAfterItsFooterWasRead() throws IOException {
        Path path = DuckDb.write(folder, "FROM range(100)");
        ParquetFile file = Scans.open(path);
        Files.writeString(path, "PAR1");
        assertThatThrownBy(() -> Scans.batches(file.pieces(file.schema(), List.of(0), List.of()), 10))
                .hasMessageContainingAll(path.toString(), "shorter");
    }

    @Test
    void anUnsupportedCodec() {
        assertRefused(DuckDb.write(folder, "SELECT 1", "COMPRESSION brotli"), "BROTLI compression is not supported");
    }

    @Test
    void aRowCountThatTheColumnsDeny() throws IOException {
        Path path = DuckDb.write(folder, "SELECT 1");
        Footers.edit(path, footer -> footer.row_groups.getFirst().setNum_rows(1L << 50));
        assertRefused(path, "number of rows");
    }

    @Test
    void aFooterThatNestsWithoutEnd() throws IOException {
        int length = 1 << 20;
        ByteBuffer file = ByteBuffer.allocate(length + 12).order(ByteOrder.LITTLE_ENDIAN);
        Arrays.fill(file.array(), (byte) 0xFC); // Each opens a struct in an unknown field.
        file.put(Footers.MAGIC).position(4 + length).putInt(length).put(Footers.MAGIC);
        assertRefused(Files.write(folder.resolve("deep.parquet"), file.array()), "its footer is corrupt");
    }

    @ParameterizedTest
    @EnumSource(WriterVersion.class)
    void aPageThatFailsItsChecksum(WriterVersion version) throws IOException {
        Path path = ParquetValuesTest.mixedPages(folder, version, 200);
        byte[] bytes = Files.readAllBytes(path);
        bytes[Footers.start(bytes) - 1] ^= 1;
        assertRefused(Files.write(path, bytes), "column `tags`", "checksum");
    }

    /** Without checksums some damage gives other values, which no reader can know. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "COMPRESSION uncompressed",
                "COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 0",
                "COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 0, PARQUET_VERSION v2",
                "COMPRESSION snappy",
                "COMPRESSION zstd",
                "COMPRESSION gzip",
                "COMPRESSION lz4_raw"
            })
    @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void randomDamageGivesRowsOrAMessage(String options) throws IOException {
        Path path = DuckDb.write(folder, SampleColumns.query(60, 9, "hash(i, c) % 5 = 0"), options);
        byte[] original = Files.readAllBytes(path);
        assertThat(isReadable(path, "no damage")).isTrue();
        Random random = new Random(options.hashCode());
        int refused = 0;
        for (int copy = 0; copy < DAMAGED_COPIES; copy++) {
            byte[] bytes = original.clone();
            for (int places = 1 + random.nextInt(4); places > 0; places--) {
                damage(bytes, random);
            }
            Files.write(path, bytes);
            refused += isReadable(path, "copy " + copy) ? 0 : 1;
        }
        assertThat(refused).isGreaterThan(DAMAGED_COPIES / 5);
    }

    private static void damage(byte[] bytes, Random random) {
        int at = random.nextInt(bytes.length - 4);
        switch (random.nextInt(4)) {
            case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 1 -> bytes[at] = (byte) random.nextInt();
            case 2 -> ByteBuffer.wrap(bytes).putInt(at, random.nextInt());
            default -> ByteBuffer.wrap(bytes).putInt(at, 0xFEFFFF7F); // A large number, both plain and as a varint.
        }
    }

    private static boolean isReadable(Path path, String description) {
        long allocated = THREADS.getCurrentThreadAllocatedBytes();
        boolean isReadable = true;
        try {
            ParquetFile file = Scans.open(path);
            StructType schema = file.schema();
            Scans.rows(file.pieces(schema, Scans.allFields(schema), List.of(), 20), schema, 64);
        } catch (MullionException refusal) {
            assertThat(refusal.getMessage()).as(description).contains(path.toString());
            isReadable = false;
        }
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - allocated)
                .as(description)
                .isLessThan(MAX_ALLOCATION);
        return isReadable;
    }

    private static void assertRefused(Path path, String... words) {
        assertThatThrownBy(() -> Scans.rows(path))
                .isInstanceOf(MullionException.class)
                .hasMessageContaining(path.toString())
                .hasMessageContainingAll(words);
    }
}
