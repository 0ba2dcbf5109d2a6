package dev.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    private static final String ODD = "SELECT 'a\"b\\\\' AS s, '' AS e, NULL AS n, array(1, 2) AS a";

    @TempDir
    Path folder;

    @Test
    void theExtensionChoosesTheFormat() throws IOException {
        assertThat(written("a.csv", ODD)).isEqualTo("s,e,n,a\r\n\"a\"\"b\\\",\"\",,\"[1, 2]\"\r\n");
        assertThat(written("a.tsv", "SELECT 1 AS a, 'x,y' AS b")).isEqualTo("a\tb\n1\tx,y\n");
        assertThat(written("a.jsonl", ODD)).isEqualTo("{\"s\":\"a\\\"b\\\\\",\"e\":\"\",\"n\":null,\"a\":[1,2]}\n");
        assertThat(written("a.txt", "SELECT * FROM range(2)")).isEqualTo("0\n1\n");
        assertThat(written("none.csv", "SELECT * FROM range(0)")).isEqualTo("id\r\n");
    }

    @Test
    void partsAreJoinedInOrder() {
        for (String name : List.of("a.parquet", "a.csv.gz")) {
            String rows =
                    "SELECT id, 'v' || id % 3 AS s FROM range(5000) UNION ALL SELECT id, 'w' FROM range(5000, 9000)";
            assertThat(output(name, rows)).isEqualTo(Run.success(""));
            assertThat(Run.sql("csv", "SELECT * FROM '%s'".formatted(folder.resolve(name))))
                    .isEqualTo(Run.sql("csv", rows));
        }
    }

    @Test
    void aFailedQueryLeavesTheEarlierFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "earlier");
        assertThat(output("a.csv", "SELECT 1 DIV (id - 9000) FROM range(10000)").exitCode())
                .isEqualTo(ExitCode.FAILURE);
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("a.csv");
    }

    @Test
    void aQueryMayReplaceTheFileThatItReads() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "n\n1\n");
        assertThat(written("a.csv", "SELECT n + 1 AS n FROM '%s'".formatted(file)))
                .isEqualTo("n\r\n2\r\n");
    }

    @Test
    void anUnclearRequestIsRefused() {
        assertThat(output("a.xlsx", "SELECT 1").err()).contains("does not tell its format");
        assertThat(output("a.csv", "SET a=b").err()).contains("No statement was a query");
        assertThat(output("a.csv", "SELECT 1; SELECT 2").err()).contains("takes one result");
    }

    private Run output(String name, String script) {
        return Run.of("sql", "--output", folder.resolve(name).toString(), "-e", script);
    }

    private String written(String name, String script) throws IOException {
        assertThat(output(name, script)).isEqualTo(Run.success(""));
        return Files.readString(folder.resolve(name));
    }
}
