package dev.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Replays every file of the {@code conformance} resource folder, at several batch sizes and numbers of threads. */
class RecordedCasesTest {
    private static final List<Integer> BATCH_SIZES = List.of(Settings.DEFAULTS.batchSize(), 7, 1);
    private static final List<Integer> THREADS = List.of(1, 4);

    @TestFactory
    List<DynamicTest> answersAgreeWithTheRecordedOnes(@TempDir Path inputs) throws IOException, URISyntaxException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> folder =
                Files.list(Path.of(getClass().getResource("/conformance").toURI()))) {
            for (Path file : folder.filter(file -> file.toString().endsWith(".jsonl"))
                    .sorted()
                    .toList()) {
                RecordedCase.read(file)
                        .forEach((place, recorded) ->
                                tests.add(dynamicTest(place, () -> replay(place, recorded, inputs))));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private static void replay(String place, RecordedCase recorded, Path inputs) throws IOException {
        for (Map.Entry<String, String> file : recorded.files().entrySet()) {
            Files.writeString(inputs.resolve(file.getKey()), file.getValue());
        }
        for (int batchSize : BATCH_SIZES) {
            for (int threads : THREADS) {
                fault(recorded, inputs, batchSize, threads)
                        .ifPresent(fault -> fail("%s (%s), batches of %d, threads %d: %s%n%s"
                                .formatted(place, recorded.id(), batchSize, threads, fault, recorded.sql())));
            }
        }
    }

    private static Optional<String> fault(RecordedCase recorded, Path inputs, int batchSize, int threads) {
        Session.Builder builder = Session.builder()
                .config(Settings.TIME_ZONE, "UTC")
                .config(Settings.BATCH_SIZE, String.valueOf(batchSize))
                .config(Settings.THREADS, String.valueOf(threads));
        if (!recorded.files().isEmpty()) {
            builder.config("execution.runtime-mode", "streaming");
        }
        recorded.conf().forEach(builder::config);
        try (Session session = builder.create()) {
            recorded.setup().forEach(sql -> session.execute(sql.replace("${dir}", inputs.toString())));
            return new Judge(recorded).fault(session);
        } catch (MullionException inSetUp) {
            return Optional.of("the set-up failed: " + inSetUp.getMessage());
        }
    }
}
