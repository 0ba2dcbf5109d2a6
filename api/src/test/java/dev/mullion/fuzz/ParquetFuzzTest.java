package dev.mullion.fuzz;

import dev.mullion.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged Parquet files. {@code -Dfuzz.parquet=FOLDER} also damages the small files that lie there. */
class ParquetFuzzTest {
    private static final int MAX_SAMPLE_BYTES = 16 << 10;

    /** DuckDB's expressions over a number {@code n}. */
    private static final List<String> COLUMNS = List.of(
            "n % 3 = 0 AS c1, n::TINYINT, n::UINTEGER, hash(n), n * 1000003, (n / 7)::FLOAT, n / 7",
            "repeat('é' || n, n % 5) AS c1, unhex(md5(n::VARCHAR)), md5(n::VARCHAR)::UUID, n::DECIMAL(6,2), n::DECIMAL(38,10)",
            "DATE '2024-01-01' + n::INT AS c1, make_timestamp(n)::TIMESTAMPTZ, make_timestamp(n * 1000)::TIMESTAMP_MS, make_timestamp_ns(n)",
            "n AS c1, list_transform(range(n % 4), lambda k: if(k = 1, NULL, list_transform(range(k), lambda j: 'v' || j)))",
            "{'a': nullif(n % 4, 0), 'b': if(n % 3 = 0, NULL, {'c': n::VARCHAR, 'd': [n % 2 = 0]})} AS c1",
            "map_from_entries(list_transform(range(n % 3), lambda k: ('k' || k, if(n % 5 = k, NULL, {'x': n})))) AS c1");

    private static final List<String> ENCODINGS = List.of(
            "DICTIONARY_SIZE_LIMIT 99", "DICTIONARY_SIZE_LIMIT 0", "DICTIONARY_SIZE_LIMIT 0, PARQUET_VERSION v2");

    private static final List<CompressionCodec> CODECS = List.of(
            CompressionCodec.UNCOMPRESSED,
            CompressionCodec.SNAPPY,
            CompressionCodec.GZIP,
            CompressionCodec.ZSTD,
            CompressionCodec.LZ4,
            CompressionCodec.LZ4_RAW);

    private enum Target {
        VALUES,
        PAGE_ORDER,
        COMPRESSED_BYTES,
        PAGE_HEADER,
        /** The page, the chunk and the row group tell the same lie. */
        ALL_COUNTS,
        SCHEMA,
        FOOTER,
        FOOTER_BYTES,
        FILE_BYTES
    }

    @TempDir
    Path folder;

    @Test
    void damageGivesRowsOrNamesTheFile() throws IOException, SQLException {
        Path file = folder.resolve("data.parquet");
        try (Session session = Campaign.session().create()) {
            List<byte[]> samples = samples(session);
            Campaign.run("Parquet", 500, Campaign.mentions(file), random -> {
                Files.write(file, damaged(new ParquetParts(Damage.pick(samples, random)), random));
                session.read().parquet(file.toString()).createOrReplaceTempView("t");
                boolean counts = random.nextInt(8) == 0;
                session.execute("SET mullion.batch.size = " + (counts || random.nextBoolean() ? 4096 : 16));
                Campaign.read(session, counts ? "SELECT count(*) FROM t" : "TABLE t");
            });
        }
    }

    private List<byte[]> samples(Session session) throws IOException, SQLException {
        Path made = Files.createDirectory(folder.resolve("samples"));
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            int number = 10;
            for (String columns : COLUMNS) {
                for (String encoding : ENCODINGS) {
                    statement.execute(
                            "COPY (SELECT %s FROM (SELECT nullif(i * 7 %% 23, 5) AS n FROM range(40) t(i))) TO '%s' (COMPRESSION uncompressed, %s)"
                                    .formatted(columns, made.resolve(number++ + ".parquet"), encoding));
                }
            }
        }
        session.sql("""
                SELECT parse_json('{"a": [1, 2.5, "x"], "b": {"c": ' || id || '}}') AS c1, make_dt_interval(id) AS c2
                FROM range(20)""")
                .write()
                .option("compression", "none")
                .parquet(made.resolve("own").toString());
        List<byte[]> samples = new ArrayList<>(smallFilesIn(made));
        try (InputStream shredded = getClass().getResourceAsStream("/variant/shredded-by-spark.parquet")) {
            samples.add(shredded.readAllBytes());
        }
        String more = System.getProperty("fuzz.parquet");
        samples.addAll(more == null ? List.of() : smallFilesIn(Path.of(more)));
        return samples;
    }

    private static List<byte[]> smallFilesIn(Path parent) throws IOException {
        List<byte[]> files = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(parent)) {
            for (Path path : paths.sorted().toList()) {
                if (path.toString().endsWith(".parquet") && Files.size(path) < MAX_SAMPLE_BYTES) {
                    files.add(Files.readAllBytes(path));
                }
            }
        }
        return files;
    }

    private static byte[] damaged(ParquetParts parts, Random random) throws IOException, ReflectiveOperationException {
        List<Target> all = List.of(Target.values());
        Set<Target> targets = EnumSet.of(Damage.pick(all, random));
        targets.add(
                random.nextBoolean()
                        ? Target.VALUES
                        : Damage.pick(random.nextBoolean() ? all : List.copyOf(targets), random));
        ParquetParts.Chunk chunk = Damage.pick(parts.chunks, random);
        ParquetParts.Page page = Damage.pick(chunk.pages(), random);
        if (targets.contains(Target.VALUES)) {
            page.body = Damage.binary(page.body, random);
        }
        if (chunk.metadata().codec == CompressionCodec.UNCOMPRESSED && !page.header.isSetData_page_header_v2()) {
            ParquetParts.compress(
                    chunk,
                    Damage.pick(CODECS, random),
                    chunk.metadata().path_in_schema.size() == 1 && random.nextBoolean());
        }
        if (targets.contains(Target.PAGE_ORDER)) {
            chunk.pages().remove(page);
            chunk.pages()
                    .addAll(random.nextInt(chunk.pages().size() + 1), Collections.nCopies(random.nextInt(3), page));
        }
        if (targets.contains(Target.COMPRESSED_BYTES)) {
            page.body = Damage.binary(page.body, random);
        }
        parts.sealPages();
        if (targets.contains(Target.PAGE_HEADER)) {
            ThriftDamage.change(page.header, random);
        }
        if (targets.contains(Target.ALL_COUNTS)) {
            lieTogether(chunk, page.header, random);
        }
        ByteArrayOutputStream pages = parts.writePages();
        if (targets.contains(Target.SCHEMA)) {
            ThriftDamage.change(Damage.pick(parts.footer.schema, random), random);
        }
        if (targets.contains(Target.FOOTER)) {
            ThriftDamage.change(parts.footer, random);
        }
        byte[] footer = parts.footerBytes();
        byte[] file = ParquetParts.finish(
                pages, targets.contains(Target.FOOTER_BYTES) ? Damage.binary(footer, random) : footer);
        return targets.contains(Target.FILE_BYTES) ? Damage.binary(file, random) : file;
    }

    private static void lieTogether(ParquetParts.Chunk chunk, PageHeader header, Random random) {
        long lie = Damage.number(chunk.metadata().num_values, random);
        if (random.nextInt(3) == 0) {
            header.setUncompressed_page_size((int) lie);
            chunk.metadata().setTotal_uncompressed_size(lie);
            return;
        }
        if (header.isSetData_page_header()) {
            header.data_page_header.setNum_values((int) lie);
        } else if (header.isSetData_page_header_v2()) {
            header.data_page_header_v2.setNum_values((int) lie);
        }
        chunk.group().setNum_rows(random.nextBoolean() ? lie : chunk.group().num_rows);
        chunk.group().columns.forEach(column -> column.meta_data.setNum_values(lie));
    }
}
