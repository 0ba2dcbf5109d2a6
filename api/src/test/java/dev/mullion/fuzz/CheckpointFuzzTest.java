package dev.mullion.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import dev.mullion.udf.UDF1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checkpoints whose form is damaged, most of which have a true checksum, so that the decoder is reached. */
class CheckpointFuzzTest {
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
                    partsOf(random.nextInt(StoredVersionsTest.QUERIES.size())).malformed(random));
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
            CheckpointParts parts = partsOf(query);
            parts.blocks.set(
                    0, new CheckpointParts.Block(parts.blocks.getFirst().step(), 0, rows));
            Files.write(checkpoints.resolve(fixture(query).getFileName()), parts.toBytes());
            String sql = StoredVersionsTest.QUERIES.get(query);
            assertThatThrownBy(() -> resume(sql, checkpoints), sql)
                    .hasMessageContainingAll("CHECKPOINT_REFUSED.DAMAGED", "its block 1 ");
        }
    }

    @Test
    void theUnpublishedPartsOfASinkArePublishedOrRefused() throws IOException {
        String job = Files.readString(fixture(0).resolveSibling("job")).strip();
        String hidden = ".part." + UUID.nameUUIDFromBytes((job + "parts-1").getBytes(UTF_8)) + ".inprogress";
        Campaign.run("file sink", 8, error -> error.condition().name().startsWith("CHECKPOINT_REFUSED"), random -> {
            Path checkpoints = Files.createTempDirectory(folder, "job");
            Campaign.copy(fixture(0).getParent(), checkpoints);
            Path out = Files.createDirectory(Path.of(checkpoints + "-out"));
            Files.writeString(out.resolve(hidden), "stored\nlater\n");
            Batch sound = new Batch(
                    1,
                    Values.toVector(ScalarType.STRING, List.of("moved/out/part")),
                    Values.toVector(ScalarType.BIGINT, List.of(7L)));
            CheckpointParts parts = partsOf(0);
            byte[] state = BatchBytes.write(VectorDamage.of(sound, random));
            parts.blocks.add(new CheckpointParts.Block(parts.steps.size() - 1, 0, state));
            Files.write(checkpoints.resolve(fixture(0).getFileName()), parts.toBytes());
            resume(StoredVersionsTest.QUERIES.getFirst(), checkpoints);
        });
    }

    private static Path fixture(int query) throws IOException {
        return CheckpointParts.fileIn(Path.of("src/test/resources/checkpoints/1/" + query + "/checkpoints"));
    }

    private static CheckpointParts partsOf(int query) throws IOException {
        return new CheckpointParts(Files.readAllBytes(fixture(query)));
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
