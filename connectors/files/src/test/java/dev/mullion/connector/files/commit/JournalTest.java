package dev.mullion.connector.files.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void aReaderCompletesACommitThatStoppedAfterAnyStep(int steps) throws IOException {
        Path table = root.toRealPath().resolve("t");
        Path old = file(table.resolve("p=1/old \n%"));
        Path first = file(table.resolve(".staged/1"));
        Path second = file(table.resolve(".staged/2"));
        Map<Path, Path> added = new TreeMap<>(Map.of(first, table.resolve("p=1/a"), second, table.resolve("p=2/b")));
        Journal journal = new Journal(table, List.of(old, table.resolve("p=1")), added);
        TableLock.writing(table, () -> journal.store(table.resolve(".staged")));
        List<Disk.Action> all = List.of(
                () -> Files.delete(old),
                () -> Files.delete(table.resolve("p=1")),
                () -> Files.move(
                        first, Files.createDirectory(table.resolve("p=1")).resolve("a")),
                () -> Files.move(second, table.resolve("p=2/b")));
        for (Disk.Action step : all.subList(0, steps)) {
            step.run();
        }

        assertThat(TableLock.reading(table, () -> Files.exists(old))).isFalse();
        assertThat(Disk.tree(table))
                .filteredOn(Files::isRegularFile)
                .map(path -> table.relativize(path).toString())
                .containsExactlyInAnyOrder("p=1/a", "p=2/b", Journal.SUCCESS, TableLock.FILE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"remove ..%2Foutside%2Ffile", "remove link%2Ffile", "move link%2Ffile mine"})
    void aJournalCannotReachOutOfItsFolder(String line) throws IOException {
        Path outside = file(root.resolve("outside/file"));
        Path table = root.resolve("t");
        file(table.resolve(TableLock.FILE));
        Files.createSymbolicLink(table.resolve("link"), root.resolve("outside"));
        Files.writeString(table.resolve(Journal.FILE), "mullion-journal 1\n" + line + "\n");

        assertThatThrownBy(() -> TableLock.reading(table, () -> "")).hasMessageContaining("outside the table's folder");
        assertThat(outside).exists();
    }

    @Test
    void aJournalOfAnotherVersionIsRefused() throws IOException {
        file(root.resolve(TableLock.FILE));
        Files.writeString(root.resolve(Journal.FILE), "mullion-journal 2\n");
        assertThatThrownBy(() -> TableLock.reading(root, () -> "")).hasMessageContaining("later version");
    }

    @Test
    void aSweepTakesOnlyTheFoldersOfDeadWriters() throws IOException {
        Staging.open(root.resolve(".w-dead")).close();
        try (Staging live = Staging.open(root.resolve(".w-live"))) {
            Staging.sweep(root, ".w-");
            assertThat(root.toFile().list()).containsExactly(".w-live");
            live.discard();
        }
        assertThat(root).isEmptyDirectory();
    }

    private static Path file(Path path) throws IOException {
        Files.createDirectories(path.getParent());
        return Files.createFile(path);
    }
}
