package dev.mullion.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.session.Faults;
import dev.mullion.streaming.Trigger;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage to the journals that a crash leaves, and to the small files that a query keeps beside its checkpoint. */
class JournalFuzzTest {
    private static final List<String> TOKENS = List.of(
            "",
            " ",
            "\n",
            "\r\n",
            "%",
            "%00",
            "%ff",
            "é",
            "..",
            "..%2F",
            "a%2F",
            "-",
            "0",
            "99999999999999999999",
            "move",
            "remove",
            "discard",
            "_SUCCESS",
            ".mullion.lock",
            ".mullion.journal");
    private static final String OVERWRITE = """
            mullion-journal 1
            remove p%3D1%2Fold.txt
            remove p%3D1
            move .mullion-write-1%2F1 p%3D1%2Fnew.txt
            move .mullion-write-1%2F2 p%3D2%2Fnew.txt
            """;
    private static final String RENAME = """
            discard .mullion%2Fdatabases%2Fshop%2Ftables%2Fa%252Fb .mullion%2Fwork%2F0
            move .mullion%2Fdatabases%2Fshop%2Ftables%2Ftotals .mullion%2Fdatabases%2Fshop%2Ftables%2Fsums
            """;
    private static final String QUERIES = "src/test/resources/queries/1/";

    @TempDir
    Path folder;

    private int runs;

    @Test
    void aTableIsReadOrItsJournalIsNamed() throws IOException {
        Path neighbour = Files.writeString(folder.resolve("old.txt"), "not the table's");
        try (Session session = Campaign.session().create()) {
            Campaign.run("table journal", 40, namesFolder(), random -> {
                Path table = cutShortOverwrite(Damage.text(OVERWRITE.getBytes(UTF_8), TOKENS, random));
                Campaign.read(session, "FROM text.`" + table + "`");
            });
        }
        assertThat(neighbour).exists();
    }

    @ParameterizedTest
    @CsvSource({"'p%3D2%2Fnew.txt\n', p%3D2%2Fn, cut short", "write-1%2F2, write-1%2F3, nor at"})
    void aJournalThatCannotBeCompletedRemovesNothing(String sound, String damaged, String cause) throws IOException {
        Path table = cutShortOverwrite(OVERWRITE.replace(sound, damaged).getBytes(UTF_8));
        try (Session session = Campaign.session().create()) {
            assertThatThrownBy(() -> Campaign.read(session, "FROM text.`" + table + "`"))
                    .hasMessageContainingAll(".mullion.journal is damaged", cause);
        }
        assertThat(table.resolve("p=1/old.txt")).exists();
    }

    @Test
    void aWarehouseIsReadOrItsJournalIsNamed() {
        Campaign.run("warehouse journal", 12, namesFolder(), random -> {
            Path warehouse = fresh();
            Campaign.copy(Path.of("src/test/resources/warehouse-1"), warehouse);
            Files.createDirectory(warehouse.resolve(".mullion/work"));
            Files.write(warehouse.resolve(".mullion/journal"), Damage.text(RENAME.getBytes(UTF_8), TOKENS, random));
            try (Session session = Campaign.session()
                    .config("spark.sql.warehouse.dir", warehouse.toString())
                    .create()) {
                Campaign.read(session, "SHOW TABLES IN shop");
                Campaign.read(session, "SHOW DATABASES");
            }
        });
    }

    /** A size that is untrue says that an input file has changed. */
    @Test
    void aQueryOfFilesGoesOnOrNamesTheFile() {
        Predicate<MullionException> names = namesFolder()
                .or(Campaign.mentions("[CHECKPOINT_REFUSED"))
                .or(Campaign.mentions("[FAILED_READ_FILE"))
                .or(error -> error.condition().name().startsWith("CHECKPOINT_REFUSED"))
                .and(Campaign.mentions("INTERNAL_ERROR")
                        .or(Campaign.mentions("OUT_OF_MEMORY"))
                        .negate());
        Campaign.run("query of files", 10, names, random -> {
            Path place = fresh();
            Campaign.copy(Path.of(QUERIES, "files"), place);
            Path file = Damage.pick(ownFiles(place), random);
            byte[] sound = Files.readAllBytes(file);
            boolean isCheckpoint = new String(sound, UTF_8).startsWith("MULLCKPT");
            Files.write(
                    file,
                    isCheckpoint ? new CheckpointParts(sound).untrue(random) : Damage.text(sound, TOKENS, random));
            resume(place);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aFileThatNoHeapHoldsIsRefused(int which) throws IOException {
        Campaign.copy(Path.of(QUERIES, "files"), folder);
        Path file = which < 2 ? ownFiles(folder).get(which) : folder.resolve("out/.mullion.journal");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(5L << 30);
        }
        assertThatThrownBy(() -> resume(folder))
                .hasMessageContainingAll("is damaged", file.getFileName().toString());
    }

    private static List<Path> ownFiles(Path place) throws IOException {
        return List.of(
                place.resolve("checkpoint/job"),
                place.resolve("out/.mullion-query-"
                        + Files.readString(Path.of(QUERIES, "files/checkpoint/job"))
                                .strip()),
                place.resolve("checkpoint/intent"),
                CheckpointParts.fileIn(place.resolve("checkpoint")));
    }

    private static void resume(Path place) {
        try (Session session = Campaign.session().create()) {
            Faults.named(() -> session.readStream()
                            .text(QUERIES + "in")
                            .dropDuplicates()
                            .writeStream()
                            .format("text")
                            .option("path", place.resolve("out").toString())
                            .option(
                                    "checkpointLocation",
                                    place.resolve("checkpoint").toString())
                            .trigger(Trigger.AvailableNow())
                            .start())
                    .awaitTermination();
        }
    }

    private Predicate<MullionException> namesFolder() {
        return Campaign.mentions(folder.getFileName());
    }

    private Path cutShortOverwrite(byte[] journal) throws IOException {
        Path table = fresh();
        for (String name : List.of("p=1/old.txt", ".mullion-write-1/1", ".mullion-write-1/2", ".mullion.lock")) {
            Files.createDirectories(table.resolve(name).getParent());
            Files.writeString(table.resolve(name), name);
        }
        Files.write(table.resolve(".mullion.journal"), journal);
        return table;
    }

    private Path fresh() {
        return folder.resolve(String.valueOf(runs++));
    }
}
