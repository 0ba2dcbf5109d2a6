package dev.mullion.fuzz;

import dev.mullion.Session;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.formats.parquet.write.Compression;
import dev.mullion.formats.parquet.write.ParquetWriter;
import dev.mullion.formats.variant.Variants;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged VARIANT bytes in a sound Parquet file. */
class VariantFuzzTest {
    private static final List<String> SAMPLES = List.of(
            "parse_json('{\"a\": [1, 300, 2.5, 1e3, \"x\", null, true], \"b\": {\"c\": {\"a\": []}, \"d\": 12345678901234567890.5}}')",
            "parse_json('[[[1, 2], [3]], {\"a\": \"' || repeat('é', 40) || '\"}]')",
            "to_variant_object(named_struct('a', DATE '2024-02-29', 'b', TIMESTAMP '2024-02-29 12:00:00', 'c', X'0102',"
                    + " 'd', 1.5F, 'e', TIMESTAMP_NTZ '2024-02-29 12:00:00'))");

    private static final List<String> QUERIES = List.of(
            "SELECT v FROM t",
            "SELECT to_json(v), is_variant_null(v) FROM t",
            "SELECT schema_of_variant(v) FROM t",
            "SELECT try_variant_get(v, '$.a[2]', 'decimal(9,2)'), try_variant_get(v, '$.b'), try_variant_get(v, '$.a', 'timestamp') FROM t",
            "SELECT try_cast(v AS MAP<STRING, STRING>), try_cast(v AS ARRAY<VARIANT>), try_cast(v AS STRUCT<a: DATE, b: BIGINT>) FROM t",
            "SELECT e.* FROM t, LATERAL variant_explode(v) e");

    /** These values are well formed, so only a function that meets one refuses it. */
    private static final Set<String> OF_VALUES = Set.of("UNKNOWN_PRIMITIVE_TYPE_IN_VARIANT", "DATETIME_OVERFLOW");

    @TempDir
    Path folder;

    @Test
    void damageGivesValuesOrNamesTheFile() {
        Path file = folder.resolve("data.parquet");
        try (Session session = Campaign.session().create()) {
            List<StructVector> samples = new ArrayList<>();
            for (String sample : SAMPLES) {
                session.execute("SELECT " + sample)
                        .forEachBatch(batch -> samples.add(
                                Variants.split((BytesVector) batch.column(0).flatten())));
            }
            Campaign.run(
                    "VARIANT",
                    300,
                    Campaign.mentions(file)
                            .or(error -> OF_VALUES.contains(error.condition().name())),
                    random -> {
                        StructVector sample = Damage.pick(samples, random);
                        byte[][] parts = {
                            ((BytesVector) sample.field(0)).get(0).toArray(),
                            ((BytesVector) sample.field(1)).get(0).toArray()
                        };
                        for (int changes = random.nextInt(1, 3); changes > 0; changes--) {
                            int part = random.nextInt(4) / 3;
                            parts[part] = Damage.binary(parts[part], random);
                        }
                        write(file, parts[0], parts[1]);
                        session.read().parquet(file.toString()).createOrReplaceTempView("t");
                        Campaign.read(session, Damage.pick(QUERIES, random));
                    });
        }
    }

    static void write(Path file, byte[] value, byte[] metadata) throws IOException {
        byte[] stored = ByteBuffer.allocate(Integer.BYTES + metadata.length + value.length)
                .putInt(metadata.length)
                .put(metadata)
                .put(value)
                .array();
        try (OutputStream out = Files.newOutputStream(file)) {
            ParquetWriter writer =
                    new ParquetWriter(out, new StructType().add("v", ScalarType.VARIANT), Compression.NONE);
            writer.write(new Batch(1, Values.constant(ScalarType.VARIANT, stored, 1)));
            writer.finish();
        }
    }
}
