package dev.mullion.stream.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the programs in {@code examples} from their source files, as the launcher does. */
class ExamplesTest {
    private static final Path EXAMPLES = Path.of("../examples");

    @ParameterizedTest
    @ValueSource(strings = {"HotItems", "WindowAllApply"})
    void printsWhatIsShownBesideIt(String name) throws Exception {
        assertThat(run(name)).isEqualToNormalizingNewlines(Files.readString(EXAMPLES.resolve(name + ".out")));
    }

    /** Where the clock cuts the windows differs from run to run, but every view is counted once. */
    @ParameterizedTest
    @CsvSource({"ItemCountsByReduce, 0", "ItemCountsByFold, 6", "ItemCountsByAggregate, 0"})
    void countsEveryView(String name, long initial) throws Exception {
        Map<String, Long> totals = Pattern.compile("(\\d{4}), ?(?:count=)?(\\d+)")
                .matcher(run(name))
                .results()
                .collect(Collectors.groupingBy(
                        (MatchResult line) -> line.group(1),
                        Collectors.summingLong(line -> Long.parseLong(line.group(2)) - initial)));
        assertThat(totals).isEqualTo(Map.of("1715", 50L, "2244", 25L, "3611", 25L));
    }

    private static String run(String name) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        EXAMPLES.resolve(name + ".java").toString())
                .redirectError(Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        return output;
    }
}
