package dev.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionOptionsTest {
    private static Run setting(String key, String... options) {
        Stream<String> command = Stream.of("sql", "--format", "csv", "-e", "SET " + key);
        return Run.of(Stream.concat(command, Stream.of(options)).toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "--master local[3], 3",
        "--master local, 1",
        "--conf spark.master=local[5], 5",
        "--driver-cores 7, 7",
        "--master local[*] --driver-cores 7, 7",
        "--master local[3] --conf mullion.threads=4, 4"
    })
    void optionsChooseTheThreads(String options, int threads) {
        Run run = setting("mullion.threads", options.split(" "));

        assertThat(run.out()).contains("mullion.threads," + threads + "\r\n");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void aFlagWinsOverConfAndConfOverTheFile(@TempDir Path folder) throws IOException {
        String file = Files.writeString(folder.resolve("defaults.conf"), "# Names\nspark.app.name   上海 \n")
                .toString();
        String key = "spark.app.name";

        assertThat(setting(key, "--properties-file", file).out()).contains(",上海\r\n");
        assertThat(setting(key, "-c", key + "=conf", "--properties-file", file).out())
                .contains(",conf\r\n");
        assertThat(setting(key, "--name", "flag", "--conf", key + "=conf").out())
                .contains(",flag\r\n");
    }

    @ParameterizedTest
    @CsvSource({
        "--num-executors 4, spark.executor.instances",
        "--executor-cores 4, spark.executor.cores",
        "--executor-memory 4g, spark.executor.memory",
        "--master local[2] --driver-cores 4, spark.driver.cores"
    })
    void sizesThatDoNotApplyGetOneLine(String options, String key) {
        Run run = setting(key, options.split(" "));

        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).contains(key + ",4");
        assertThat(run.err()).startsWith("Note: " + key + " does not apply").hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({
        "--master spark://host:7077, spark://host:7077",
        "--num-executors 0, spark.executor.instances",
        "--executor-memory lots, spark.executor.memory",
        "--driver-memory 1.5g, spark.driver.memory",
        "--properties-file absent.conf, absent.conf"
    })
    void badValuesAreNamed(String options, String named) {
        Run run = setting("any", options.split(" "));

        assertThat(run.exitCode()).isEqualTo(ExitCode.FAILURE);
        assertThat(run.err()).contains(named);
    }
}
