package dev.mullion.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.parquet.write.Compression;
import dev.mullion.formats.parquet.write.ParquetWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files and values that would exhaust a small heap are refused by name, and those within the limits are read. */
class SmallHeapTest {
    private static final long HUGE = 5L << 30;
    private static final int MEGABYTE = 1 << 20;
    private static final String RECORD = "line %d: a record may have at most 8 MB (1/16 of the heap";

    @TempDir
    Path folder;

    /** Each query, with the words of its outcome. */
    private final Map<String, List<String>> expected = new LinkedHashMap<>();

    /** Prints a line for each query. */
    public static void main(String[] queries) {
        try (Session session = Session.builder().master("local[2]").create()) {
            for (String query : queries) {
                try {
                    System.out.println(session.sql(query).collect());
                } catch (MullionException error) {
                    System.out.println(error.condition().name() + " " + error.reason());
                }
            }
        }
    }

    @Test
    void eachFileGivesRowsOrItsLimit() throws IOException {
        addText();
        addParquet();
        addLargePages();
        addFunctions();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+UseG1GC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName()));
        command.addAll(expected.keySet());
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            List<String> outcomes = process.inputReader(UTF_8).lines().toList();
            assertThat(outcomes).hasSameSizeAs(expected.keySet());
            Iterator<String> rest = outcomes.iterator();
            SoftAssertions.assertSoftly(softly -> expected.forEach(
                    (query, words) -> softly.assertThat(rest.next()).as(query).contains(words)));
        } finally {
            process.destroyForcibly();
        }
    }

    private void addText() throws IOException {
        refused(sparse("quote.csv", "a,b\n1,2\n3,\"", ""), RECORD.formatted(3));
        refused(sparse("line.csv", "a,b", ""), RECORD.formatted(1));
        refused(sparse("line.json", "{\"a\": 1}\n{\"a\": \"", ""), RECORD.formatted(2));
        refused(sparse("array.json", "[\n{\"a\": \"", ""), RECORD.formatted(2));
        refused(gzip("bomb.csv.gz", 'x'), RECORD.formatted(1));
        refused(gzip("bomb.json.gz", '['), RECORD.formatted(1));
        Path line = sparse("line.txt", "", "");
        expected.put("FROM text.`" + line + "`", List.of("LIMIT_EXCEEDED", line + ", " + RECORD.formatted(1)));
        refused(text("wide.csv", ",".repeat(7 * MEGABYTE) + "x"), "7340033 columns");
        expected.put(
                "FROM '" + text("row.csv", "a,b\n1,2\n" + ",".repeat(7 * MEGABYTE) + "x") + "'",
                List.of("row.csv, line 3", "7340033 fields"));
        refused(text("tokens.json", "{\"a\": [" + "1,".repeat(3 * MEGABYTE) + "1]}"), "line 1: A JSON record has over");
        String value = "é".repeat(3 * MEGABYTE);
        expected.put(
                "SELECT length(b) FROM '" + text("long.csv", "a,b\n1,\"" + value + "\"\n") + "'",
                List.of("[[3145728]]"));
        expected.put(
                "SELECT length(b) FROM '" + text("long.json", "{\"b\": \"" + value + "\"}") + "'",
                List.of("[[3145728]]"));
    }

    private void addParquet() throws IOException {
        refused(sparse("footer.parquet", "PAR1", "\0\0\0\u0010PAR1"), "its footer takes 256 MB");

        ParquetParts bomb = parts(ScalarType.BOOLEAN, true);
        ByteArrayOutputStream frames = new ByteArrayOutputStream();
        Collections.nCopies(1024, Zstd.compress(new byte[MEGABYTE])).forEach(frames::writeBytes);
        bomb.chunks.getFirst().metadata().setCodec(CompressionCodec.ZSTD).setTotal_uncompressed_size(1 << 30);
        page(bomb).header.setUncompressed_page_size(1 << 30);
        page(bomb).body = frames.toByteArray();
        refused(Files.write(folder.resolve("page.parquet"), bomb.toBytes()), "row 1: a page takes 1024 MB");

        ParquetParts list = parts(new ArrayType(ScalarType.BOOLEAN, true), List.of(true));
        // The runs are one new row and a billion further elements, and then as many NULLs.
        claim(list, 1 << 30, "08000000" + "0200" + "feffffff0701" + "06000000" + "808080800802");
        refused(Files.write(folder.resolve("list.parquet"), list.toBytes()), "the lists have over");

        ParquetParts deltas = parts(new ArrayType(ScalarType.BIGINT, true), List.of(1L));
        // After the levels, 2^28 values in blocks of 2^20 that take two bytes each.
        claim(
                deltas,
                1 << 28,
                "020000000200" + "020000000203" + "808040" + "01" + "8080808001" + "00" + "0000".repeat(256));
        page(deltas).header.data_page_header.setEncoding(Encoding.DELTA_BINARY_PACKED);
        refused(Files.write(folder.resolve("deltas.parquet"), deltas.toBytes()), "a page takes 4096 MB");

        ParquetParts deep = parts(new StructType().add("s", ScalarType.BOOLEAN), List.of(true));
        deep.footer.schema.addAll(1, Collections.nCopies(10_000, deep.footer.schema.get(1)));
        refused(Files.write(folder.resolve("deep.parquet"), deep.toBytes()), "nested over 600 levels");

        // Each array has two elements, and both offsets lead to the next array.
        StringBuilder doubling = new StringBuilder("00");
        for (int level = 0; level < 50; level++) {
            doubling.insert(0, "03020000%02x".formatted(doubling.length() / 2));
        }
        Path variant = folder.resolve("variant.parquet");
        VariantFuzzTest.write(variant, HexFormat.of().parseHex(doubling), new byte[] {1, 0, 0});
        expected.put("SELECT to_json(v) FROM '" + variant + "'", List.of("MALFORMED_VARIANT", variant + ", row 1"));

        Path longRows = folder.resolve("long.parquet");
        List<Double> numbers = Collections.nCopies(2000, 0.5);
        write(longRows, new ArrayType(ScalarType.DOUBLE, true), numbers, 4096);
        expected.put("SELECT sum(size(c)) FROM '" + longRows + "'", List.of("[[8192000]]"));
        assertThat(new ParquetParts(Files.readAllBytes(longRows))
                        .chunks
                        .getFirst()
                        .pages())
                .hasSizeGreaterThan(10);
    }

    /** Four files of 40 columns, each with one page of 2 MB. */
    private void addLargePages() throws IOException {
        StructType schema = new StructType(IntStream.range(0, 40)
                .mapToObj(i -> new Field("c" + i, ScalarType.BOOLEAN, true))
                .toList());
        ByteArrayOutputStream sound = new ByteArrayOutputStream();
        ParquetWriter writer = new ParquetWriter(sound, schema, Compression.NONE);
        writer.write(new Batch(
                1,
                Collections.nCopies(40, Values.constant(ScalarType.BOOLEAN, true, 1))
                        .toArray(Vector[]::new)));
        writer.finish();
        ParquetParts parts = new ParquetParts(sound.toByteArray());
        byte[] padded = Zstd.compress(Arrays.copyOf(page(parts).body, 2 * MEGABYTE));
        for (ParquetParts.Chunk chunk : parts.chunks) {
            chunk.metadata().setCodec(CompressionCodec.ZSTD);
            chunk.pages().getLast().header.setUncompressed_page_size(2 * MEGABYTE);
            chunk.pages().getLast().body = padded;
        }
        Path wide = Files.createDirectory(folder.resolve("wide"));
        for (int file = 0; file < 4; file++) {
            Files.write(wide.resolve(file + ".parquet"), parts.toBytes());
        }
        refused(wide.resolve("0.parquet"), "the open pages of the columns that are read take");
        // The pages of two files do not fit together, so the threads take turns.
        expected.put(
                "SELECT count_if(" + String.join(" AND ", schema.names().subList(0, 25)) + ") FROM parquet.`" + wide
                        + "`",
                List.of("[[4]]"));
    }

    private void addFunctions() throws IOException {
        for (String call : List.of(
                "from_json(%s, 'a INT')",
                "get_json_object(%s, '$')",
                "try_parse_json(%s)",
                "from_csv(%s, 'a INT')",
                "from_xml(%s, 'a INT')",
                "xpath(%s, 'a')")) {
            refusedCall(call.formatted("space(9000000)"), "9,000,000 bytes cannot be parsed");
        }
        expected.put(
                "SELECT length(from_json('{\"a\": NaN, \"b\": \"' || chr(233) || space(8000000 + int(id)) || '\"}', 'b STRING').b) FROM range(1)",
                List.of("[[8000001]]"));
        expected.put("SELECT from_csv('1' || repeat(',', 8000000), 'a INT').a", List.of("[[1]]"));
        refusedCall("listagg('a', space(100000)) FROM range(0, 4000, 1, 1)", "A function would need");
        refusedCall("from_xml('<a>' || repeat('<b/>', 500000) || '</a>', 'b INT')", "tags and attributes");

        String wide = IntStream.range(0, 100)
                .mapToObj(i -> "c" + i + ": INT")
                .collect(Collectors.joining(", ", "ARRAY<STRUCT<", ">>"));
        String empties = "'[' || repeat('{},', 200000) || '{}]'";
        refusedCall("from_json(%s, '%s')".formatted(empties, wide), "The elements of a JSON record");
        refusedCall("CAST(parse_json(%s) AS %s)".formatted(empties, wide), "for one row");
        refusedCall("from_xml('<a>' || repeat('<b/>', 100000) || '</a>', 'b %s')".formatted(wide), "for one row");
        expected.put(
                "SELECT sum(size(from_json('[' || repeat('{},', 999) || '{}]' || space(int(id)), '%s'))) FROM range(0, 150, 1, 1)"
                        .formatted(wide),
                List.of("[[150000]]"));
        expected.put(
                "SELECT size(CAST(CAST(sequence(1, 600000 + int(id)) AS VARIANT) AS ARRAY<INT>)) FROM range(1)",
                List.of("[[600000]]"));
        String keys = IntStream.range(0, 100).mapToObj(i -> "\"c" + i + "\": 1").collect(Collectors.joining(", "));
        refused(
                text("empties.json", "{\"a\": [{" + keys + "}" + ",{}".repeat(200_000) + "]}"),
                "line 1: The elements of a JSON record");
    }

    private void refusedCall(String call, String words) {
        expected.put("SELECT " + call, List.of("LIMIT_EXCEEDED", words));
    }

    private void refused(Path file, String words) {
        expected.put("FROM '" + file + "'", List.of("LIMIT_EXCEEDED", file.toString(), words));
    }

    private Path text(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** Zeros lie between the two texts, and take no room on the disk. */
    private Path sparse(String name, String start, String end) throws IOException {
        Path path = text(name, start);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(HUGE);
            file.seek(HUGE);
            file.writeBytes(end);
        }
        return path;
    }

    private Path gzip(String name, char repeated) throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(member)) {
            gzip.write(String.valueOf(repeated).repeat(MEGABYTE).getBytes(UTF_8));
        }
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        Collections.nCopies((int) (HUGE / MEGABYTE), member.toByteArray()).forEach(members::writeBytes);
        return Files.write(folder.resolve(name), members.toByteArray());
    }

    private ParquetParts parts(DataType type, Object value) throws IOException {
        Path file = folder.resolve("sound.parquet");
        write(file, type, value, 1);
        return new ParquetParts(Files.readAllBytes(file));
    }

    private static void write(Path file, DataType type, Object value, int rows) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            ParquetWriter writer = new ParquetWriter(out, new StructType().add("c", type), Compression.NONE);
            writer.write(new Batch(rows, Values.constant(type, value, rows)));
            writer.finish();
        }
    }

    private static ParquetParts.Page page(ParquetParts parts) {
        return parts.chunks.getFirst().pages().getLast();
    }

    private static void claim(ParquetParts parts, int values, String hex) {
        parts.chunks.getFirst().metadata().setNum_values(values);
        page(parts).header.data_page_header.setNum_values(values);
        page(parts).body = HexFormat.of().parseHex(hex);
    }
}
