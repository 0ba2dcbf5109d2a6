package dev.mullion.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Runs the manual's samples. {@code -Dpages=kafka|README} chooses pages, and CONTRIBUTING.md says how to write one. */
class SamplesTest {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private static List<NotRun> notRun;
    private static List<Page> pages;

    @BeforeAll
    static void compile() throws IOException {
        notRun = NotRun.all();
        pages = Page.all().stream()
                .filter(page -> page.name().matches(".*(" + System.getProperty("pages", "") + ").*"))
                .toList();
        List<Sample> java = pages.stream()
                .flatMap(page -> page.samples().stream())
                .filter(sample -> sample.language().equals("java"))
                .toList();
        if (!java.isEmpty()) {
            JavaSamples.compile(java);
        }
        JavaSamples.registerConnectors(java);
    }

    @AfterAll
    static void stopServers() throws Exception {
        Server.stopAll();
    }

    @TestFactory
    Stream<DynamicTest> samplesRunUpToTheFirstThatNeedsAProcess() {
        return pages.stream()
                .map(page -> steps(page).takeWhile(step -> !needsProcess(step)).toList())
                .filter(steps -> !steps.isEmpty())
                .map(SamplesTest::following);
    }

    @TestFactory
    @Tag("servers")
    @EnabledIfEnvironmentVariable(named = "PYSPARK_PYTHON", matches = ".+")
    Stream<DynamicTest> samplesRunWithServersAndPython() {
        return pages.stream()
                .map(page -> steps(page).toList())
                .filter(steps -> steps.stream().anyMatch(SamplesTest::needsProcess))
                .map(SamplesTest::following);
    }

    @Test
    void eachSampleCanBeRunOrIsListed() {
        List<Sample> steps = pages.stream().flatMap(SamplesTest::steps).toList();
        assertThat(steps)
                .as("blocks in a language that nothing runs")
                .noneMatch(step -> step.file() == null && !Reading.LANGUAGES.contains(step.language()));
        assertThat(steps).as("samples with an unknown address").noneMatch(step -> Server.namesAnother(step.code()));
    }

    @Test
    void aLaterSampleUsesEachSavedFile() {
        for (Page page : pages) {
            List<Sample> steps = steps(page).toList();
            for (int i = 0; i < steps.size(); i++) {
                String file = steps.get(i).file();
                if (file != null) {
                    assertThat(steps.subList(i + 1, steps.size()))
                            .as("the samples after %s", steps.get(i))
                            .anyMatch(later -> later.code().contains(file));
                }
            }
        }
    }

    @Test
    void theListOfThoseNotRunHolds() throws IOException {
        List<Sample> steps = Page.all().stream()
                .flatMap(page -> page.samples().stream())
                .flatMap(sample -> sample.steps().stream())
                .toList();
        String script = Files.readString(Page.ROOT.resolve(".ci/run"));
        for (NotRun entry : notRun) {
            assertThat(steps.stream().anyMatch(entry::covers))
                    .as("a sample starts with %s", entry.start())
                    .isTrue();
            if (entry.reason().startsWith(NotRun.BY_CI)) {
                assertThat(script).contains(entry.reason().substring(NotRun.BY_CI.length()));
            }
        }
    }

    @Test
    void aWrongSampleFails() throws IOException {
        try (Reading reading = new Reading()) {
            assertThatThrownBy(() -> reading.follow(Sample.of("here", "sql", "SELECT nothing")))
                    .hasMessageContaining("UNRESOLVED_COLUMN");
            assertThatThrownBy(() ->
                            reading.follow(Sample.of("here", "sql", "SELECT 1").printing("2")))
                    .isInstanceOf(AssertionError.class);
            assertThatThrownBy(() -> reading.follow(Sample.of("here", "sh", "bin/mullion sql missing.sql")))
                    .hasMessageContaining("exit code");
        }
        assertThat(List.of("'s3a://lake/x'", "'broker:9092'", "jdbc:mysql://other/shop", "serve --port 80"))
                .allMatch(Server::namesAnother);
    }

    private static Stream<Sample> steps(Page page) {
        return page.samples().stream()
                .flatMap(sample -> sample.steps().stream())
                .filter(step -> notRun.stream().noneMatch(entry -> entry.covers(step)));
    }

    private static boolean needsProcess(Sample step) {
        boolean isProgram =
                step.language().equals("python") || (step.language().equals("sh") && !Shell.runsInProcess(step.code()));
        return (isProgram && step.file() == null)
                || !Server.namedIn(step.code()).isEmpty();
    }

    private static DynamicTest following(List<Sample> steps) {
        return dynamicTest(steps.getFirst().place(), () -> {
            List<Sample> redirected = new ArrayList<>();
            try (Reading reading = new Reading()) {
                for (Sample step : steps) {
                    redirected.add(Server.redirect(step));
                }
                compileAnew(redirected, steps);
                if (steps.stream().anyMatch(step -> Server.namedIn(step.code()).contains(Server.FLINK))) {
                    reading.shortenClassPath();
                }
                for (Sample step : redirected) {
                    try {
                        assertTimeoutPreemptively(PATIENCE, () -> reading.follow(step));
                    } catch (Exception | AssertionError failure) {
                        throw new AssertionError("The sample fails: " + step, failure);
                    }
                }
            }
        });
    }

    /** Java has its addresses compiled in. These classes have not been loaded yet, since they were never run. */
    private static void compileAnew(List<Sample> redirected, List<Sample> written) throws IOException {
        List<Sample> changed = redirected.stream()
                .filter(step -> step.language().equals("java") && !written.contains(step))
                .toList();
        if (!changed.isEmpty()) {
            JavaSamples.compile(changed);
        }
    }
}
