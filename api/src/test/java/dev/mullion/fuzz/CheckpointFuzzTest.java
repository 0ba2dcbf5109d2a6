package dev.mullion.fuzz;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataTypes;
import dev.mullion.Session;
import dev.mullion.checkpoint.StoredVersionsTest;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.checkpoint.CheckpointFolder;
import dev.mullion.engine.checkpoint.StepRecord;
import dev.mullion.udf.UDF1;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damaged checkpoints, most of which have a true checksum, so that the decoder is reached. Only the checksum can show that
 * a stored value is untrue, so jobs are resumed only from damage to the form.
 */
class CheckpointFuzzTest {
    private static final int HEADER_BYTES = 12;

    @TempDir
    Path folder;

    @Test
    void damageGivesSoundBatchesOrNamesTheFile() throws IOException {
        Path checkpoints = folder.toRealPath();
        Files.copy(fixture(0).resolveSibling("job"), checkpoints.resolve("job"));
        Path file = checkpoints.resolve("checkpoint-000000000000000001");
        Campaign.run("checkpoint", 400, Campaign.mentions(file), random -> {
            Files.write(
                    file,
                    damaged(Files.readAllBytes(fixture(random.nextInt(StoredVersionsTest.QUERIES.size()))), random));
            try (CheckpointFolder opened = CheckpointFolder.open(checkpoints.toString())) {
                List<Batch> blocks = new ArrayList<>();
                opened.latest().orElseThrow().read(steps -> (step, keyGroup, rows) -> blocks.add(rows));
                blocks.stream()
                        .filter(rows -> rows.width() > 0)
                        .forEach(rows -> BatchBytes.write(rows.take(Rows.range(0, rows.size()), rows.size())));
            }
        });
    }

    @Test
    void aBlockThatItsStepCannotTakeIsRefused() throws IOException {
        byte[] rows = BatchBytes.write(new Batch(1, Values.constant(ScalarType.DOUBLE, 1.5, 1)));
        for (int query = 0; query < StoredVersionsTest.QUERIES.size(); query++) {
            Path checkpoints = Files.createDirectory(folder.resolve("query" + query));
            Files.copy(fixture(query).resolveSibling("job"), checkpoints.resolve("job"));
            List<byte[]> parts = parts(Files.readAllBytes(fixture(query)));
            parts.set(
                    2,
                    ByteBuffer.allocate(HEADER_BYTES + rows.length)
                            .put(parts.get(2), 0, 2 * Integer.BYTES)
                            .putInt(rows.length)
                            .put(rows)
                            .array());
            Files.write(checkpoints.resolve(fixture(query).getFileName()), sealed(parts));
            String sql = StoredVersionsTest.QUERIES.get(query);
            assertThatThrownBy(() -> resume(sql, checkpoints), sql)
                    .hasMessageContainingAll("CHECKPOINT_REFUSED.DAMAGED", "its block 1 ");
        }
    }

    private static Path fixture(int query) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/checkpoints/1/" + query + "/checkpoints"))) {
            return files.sorted().findFirst().orElseThrow();
        }
    }

    private static byte[] damaged(byte[] file, Random random) throws IOException {
        if (random.nextInt(10) == 0) {
            return Damage.binary(file, random);
        }
        List<byte[]> parts = parts(file);
        int index = random.nextInt(4) == 0 ? 1 : random.nextInt(1, parts.size());
        byte[] part = Damage.binary(parts.get(index), random);
        if (index > 1 && part.length >= HEADER_BYTES && random.nextInt(4) > 0) {
            ByteBuffer.wrap(part).putInt(2 * Integer.BYTES, part.length - HEADER_BYTES);
        }
        parts.set(index, part);
        return sealed(parts);
    }

    private static byte[] sealed(List<byte[]> parts) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        parts.forEach(out::writeBytes);
        CRC32C checksum = new CRC32C();
        checksum.update(out.toByteArray());
        new DataOutputStream(out).writeInt((int) checksum.getValue());
        return out.toByteArray();
    }

    /** The file's header, its steps, each block with its own header, and the mark after the last. */
    private static List<byte[]> parts(byte[] file) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
        List<byte[]> parts = new ArrayList<>(List.of(in.readNBytes(HEADER_BYTES)));
        StepRecord.readAll(in);
        int at = file.length - in.available();
        parts.add(Arrays.copyOfRange(file, HEADER_BYTES, at));
        while (at < file.length - 2 * Integer.BYTES) {
            int end = at + HEADER_BYTES + ByteBuffer.wrap(file).getInt(at + 2 * Integer.BYTES);
            parts.add(Arrays.copyOfRange(file, at, end));
            at = end;
        }
        parts.add(Arrays.copyOfRange(file, at, at + Integer.BYTES));
        return parts;
    }

    private static void resume(String query, Path checkpoints) {
        try (Session session = Campaign.session()
                .config("execution.runtime-mode", "streaming")
                .config("execution.checkpointing.dir", checkpoints.toString())
                .config("execution.checkpointing.interval", "1 h")
                .create()) {
            UDF1<Long, Boolean> passes = id -> true;
            session.udf().register("passes", passes, DataTypes.BooleanType);
            session.execute(StoredVersionsTest.EVENTS);
            session.execute("CREATE TEMP VIEW n AS SELECT * FROM numbers WHERE passes(id)");
            session.execute(
                    "CREATE TABLE lines (line STRING) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv')"
                            .formatted(checkpoints + "-out"));
            session.execute("INSERT INTO lines SELECT CAST(struct(*) AS STRING) FROM (" + query + ")");
        }
    }
}
