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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Replays every file of the {@code conformance} resource folder, under settings that must not change an answer. */
class RecordedCasesTest {
    private static final List<Map<String, String>> VARIANTS = List.of(
            Map.of(Settings.THREADS, "1"),
            Map.of(Settings.THREADS, "4"),
            Map.of(Settings.THREADS, "1", Settings.BATCH_SIZE, "7"),
            Map.of(Settings.THREADS, "4", Settings.BATCH_SIZE, "7"),
            Map.of(Settings.THREADS, "1", Settings.BATCH_SIZE, "1"),
            Map.of(Settings.THREADS, "4", Settings.BATCH_SIZE, "1"),
            Map.of(Settings.OPTIMIZER, "false"),
            Map.of(Settings.MEMORY_LIMIT, "0", Settings.THREADS, "2", Settings.BATCH_SIZE, "7"));

    private final AtomicInteger replaysThatSpilled = new AtomicInteger();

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
        tests.add(dynamicTest(
                "a limit of 0 has forced spilling",
                () -> assertThat(replaysThatSpilled).hasValueGreaterThan(500)));
        return tests;
    }

    private void replay(String place, RecordedCase recorded, Path inputs) throws IOException {
        for (Map.Entry<String, String> file : recorded.files().entrySet()) {
            Files.writeString(inputs.resolve(file.getKey()), file.getValue());
        }
        for (Map<String, String> variant : VARIANTS) {
            fault(recorded, inputs, variant)
                    .ifPresent(fault -> fail(
                            "%s (%s), %s: %s%n%s".formatted(place, recorded.id(), variant, fault, recorded.sql())));
        }
    }

    private Optional<String> fault(RecordedCase recorded, Path inputs, Map<String, String> variant) {
        Session.Builder builder = Session.builder().config(Settings.TIME_ZONE, "UTC");
        variant.forEach(builder::config);
        if (!recorded.files().isEmpty()) {
            builder.config("execution.runtime-mode", "streaming");
        }
        recorded.conf().forEach(builder::config);
        try (Session session = builder.create()) {
            recorded.setup().forEach(sql -> session.execute(sql.replace("${dir}", inputs.toString())));
            Optional<String> fault = new Judge(recorded).fault(session);
            replaysThatSpilled.addAndGet(session.memoryUsage().spilledBytes() > 0 ? 1 : 0);
            return fault;
        } catch (MullionException inSetUp) {
            return Optional.of("the set-up failed: " + inSetUp.getMessage());
        }
    }
}
