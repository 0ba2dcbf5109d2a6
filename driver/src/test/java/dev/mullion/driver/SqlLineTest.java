package dev.mullion.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

/** The driver under a real tool. */
class SqlLineTest extends DriverTest {
    @Test
    void browsesQueriesAndReportsErrors(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("script.sql"), """
                CREATE TABLE visits (page STRING, at TIMESTAMP, tags ARRAY<INT>);
                INSERT INTO visits VALUES ('/home', TIMESTAMP '2024-02-29 10:00:00', array(1, 2)), ('/docs', NULL, NULL);
                !tables
                !columns visits
                !primarykeys visits
                !typeinfo
                !dbinfo
                SELECT pgae FROM visits;
                !outputformat table
                SELECT page, hour(at) AS hour, tags FROM visits ORDER BY page;
                """);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        SqlLine sqlLine = new SqlLine();
        sqlLine.setOutputStream(printed);
        sqlLine.setErrorStream(printed);
        String[] arguments = {
            "-u",
            url(),
            "-n",
            "",
            "-p",
            "",
            "--force=true",
            "--incremental=false",
            "--outputformat=csv",
            "--maxWidth=200",
            "--verbose=false",
            "--historyFile=" + folder.resolve("history"),
            "--run=" + script
        };
        sqlLine.begin(arguments, InputStream.nullInputStream(), false);
        assertThat(printed.toString(StandardCharsets.UTF_8))
                .containsSubsequence(
                        "2 rows affected",
                        "'spark_catalog','default','visits','TABLE'",
                        "'spark_catalog','default','visits','at','93','TIMESTAMP'",
                        "'KEY_SEQ'",
                        "'TIMESTAMP_NTZ','93'",
                        "supportsUnionAll",
                        "Error: [UNRESOLVED_COLUMN.WITH_SUGGESTION]",
                        "(state=42703,code=0)",
                        "| /docs | null |        |",
                        "| /home | 10   | [1, 2] |",
                        "2 rows selected")
                .containsOnlyOnce("Error")
                .doesNotContain("Exception");
    }
}
