package dev.mullion.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFilesTest {
    private final Session session =
            Session.builder().config(Settings.TIME_ZONE, "UTC").create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"n\":1,\"s\":\"窗\"}\n{\"n\":2}\n",
                "\uFEFF{\"n\":1,\"s\":\"\\u7a97\"}\r\n\r\n  \r\n{\"s\":null,\"n\":2}",
                "[{\"n\":1,\"s\":\"窗\"},{\"n\":2}]",
                "\n[\n  {\n    \"n\": 1,\n    \"s\": \"窗\"\n  },\n  {\n    \"n\": 2\n  }\n]\n",
                "{\n  \"n\": 1,\n  \"s\": \"窗\"\n}\n{\n  \"n\": 2\n}"
            })
    void everyLayoutGivesTheSameRows(String text) throws IOException {
        assertThat(rows("SELECT * FROM '" + write(text) + "'")).containsExactly("1|窗", "2|null");
    }

    @Test
    void aPathKeepsTheOrderOfKeysAndFindsTimesWhileANamedFormatFollowsSpark() throws IOException {
        Path file = write("{\"z\":\"2024-02-29\",\"a\":{\"t\":\"2024-02-29T08:00:00Z\",\"e\":{}},\"l\":[1,2.5]}");
        assertThat(columns("'" + file + "'"))
                .isEqualTo("struct<z:date,a:struct<t:timestamp,e:string>,l:array<double>>");
        assertThat(columns("json.`" + file + "`")).isEqualTo("struct<a:struct<t:string>,l:array<double>,z:string>");
    }

    @Test
    void longIdsKeepTheirDigits() throws IOException {
        String huge = "9".repeat(40);
        Path file = write(
                "{\"a\":12345678901234567890123,\"b\":9007199254740993,\"c\":" + huge + "}\n{\"a\":1,\"b\":0.50}");
        for (String table : List.of("'" + file + "'", "json.`" + file + "`")) {
            assertThat(rows("SELECT * FROM " + table))
                    .containsExactly("12345678901234567890123|9007199254740993|" + huge, "1|0.50|null");
        }
    }

    @Test
    void aLateRowThatTheSampleDidNotForeseeIsAnErrorInEveryMode() throws IOException {
        session.execute("SET mullion.read.mode=permissive");
        String sample = "{\"n\":1}\n".repeat(100_000);
        Path file = write(sample + "{\"n\":1.5}");
        assertThatThrownBy(() -> rows("SELECT sum(n) FROM '" + file + "'"))
                .hasMessageContaining("line 100001, column 6: in 'n', '1.5' does not fit the inferred type BIGINT");
        assertThat(rows("SELECT sum(n) FROM json.`" + file + "`")).containsExactly("100001.5");
        write(sample + "{\"n\":1,\"m\":null}\n".repeat(1000) + "{\"n\":1,\"m\":2}\n\n\n");
        assertThatThrownBy(() -> rows("SELECT sum(n) FROM '" + file + "'"))
                .hasMessageContaining("line 101001, column 8: the key 'm' is not in the inferred schema");
    }

    @Test
    void aMalformedRowNamesItsPlaceAndTheWayPast() throws IOException {
        assertRefused(
                "{\"n\":1}\n{\"é\":0,\"n\":\"x\"}",
                "t.json, line 2, column 12: in 'n', the string 'x' is not a valid INT");
        assertRefused("{\"n\":1,\n{\"n\":2}", "line 1, column 8: the JSON ends before it is complete");
        assertRefused("{\"n\":1} {\"n\":2}", "line 1, column 9: a second value follows the first");
        assertRefused("{\"n\":1,\"n\":2}", "line 1, column 8: the object has the key 'n' twice");
        assertRefused("[{\"n\":1},\n{\"n\":2}", "the file ends before its array is closed");
        assertRefused("[{\"n\":1}\n{\"n\":2}]", "line 2, column 1: a comma is missing");
        assertRefused("[1]", "a row must be an object, not '1'");
        assertRefused("{\"x\":" + "[".repeat(5000) + "]".repeat(5000) + "}", "values may be nested at most 1000 deep");
    }

    @Test
    void modesReadPastMalformedRows() throws IOException {
        Path file = write("{\"n\":1,\"s\":\"a\"}\n{\"n\":\"x\",\"s\":\"b\"}\noops");
        assertThat(view("(n INT, s STRING)", "json", file, ", mode 'PERMISSIVE'"))
                .containsExactly("1|a", "null|b", "null|null");
        assertThat(view("(n INT, s STRING)", "json", file, ", mode 'DROPMALFORMED'"))
                .containsExactly("1|a");
        assertThat(view("(n INT, _corrupt_record STRING)", "json", file, ""))
                .containsExactly("1|null", "null|{\"n\":\"x\",\"s\":\"b\"}", "null|oops");
        assertThat(rows("SELECT count(_corrupt_record) FROM t")).containsExactly("2");
        assertThat(view("", "json", file, ", mode 'PERMISSIVE'"))
                .containsExactly("null|1|a", "null|x|b", "oops|null|null");
    }

    @Test
    void valuesBelowTheHundredthLevelAreText() throws IOException {
        Path file = write("{\"a\":".repeat(900) + "1" + "}".repeat(900));
        assertThat(rows("SELECT a" + ".a".repeat(99) + " FROM '" + file + "'"))
                .containsExactly("{\"a\":".repeat(800) + "1" + "}".repeat(800));
    }

    @Test
    void anotherEncodingMustBeNamed() throws IOException {
        Path file = folder.resolve("t.jsonl.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("{\"s\":\"数据\"}".getBytes(Charset.forName("GBK")));
        }
        assertThatThrownBy(() -> rows("SELECT * FROM '" + file + "'")).hasMessageContaining("the option encoding");
        assertThatThrownBy(() -> view("", "text", file, "")).hasMessageContaining("the option encoding");
        assertThat(view("", "json", file, ", encoding 'GBK'")).containsExactly("数据");
        assertThat(view("", "text", file, ", encoding 'GBK'")).containsExactly("{\"s\":\"数据\"}");
    }

    @Test
    void textHasARowForEachLine() throws IOException {
        Path file = write("a;\tb\r\n\nc;\n");
        assertThat(rows("SELECT value FROM text.`" + file + "`")).containsExactly("a;\tb", "", "c;");
        assertThat(view("", "text", file, ", lineSep ';'")).containsExactly("a", "\tb\r\n\nc", "\n");
        assertThat(view("", "text", file, ", wholetext true")).containsExactly("a;\tb\r\n\nc;\n");
    }

    @Test
    void aFilesystemTableReadsAsFlinkDoesAndReadsWhatItWrote() throws IOException {
        write("{\"n\":\"7\",\"at\":\"2024-02-29 08:00:00.25\"}\noops\n{\"n\":true}");
        session.execute("""
                CREATE TABLE t (n INT, at TIMESTAMP(3))
                WITH ('connector'='filesystem', 'path'='%s', 'format'='json', 'json.ignore-parse-errors'='true')""".formatted(folder));
        session.execute("INSERT INTO t VALUES (8, TIMESTAMP_NTZ '2024-03-01 00:00:00')");
        for (String mode : List.of("batch", "streaming")) {
            session.execute("SET 'execution.runtime-mode' = '" + mode + "'");
            assertThat(rows("SELECT * FROM t"))
                    .containsExactlyInAnyOrder("7|2024-02-29 08:00:00.25", "null|null", "8|2024-03-01 00:00:00");
        }
    }

    private void assertRefused(String text, String message) throws IOException {
        Path file = write(text);
        assertThatThrownBy(() -> view("(n INT)", "json", file, ""))
                .hasMessageContaining(message)
                .hasMessageContaining("PERMISSIVE");
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("t.json"), text);
    }

    private List<String> view(String columns, String format, Path file, String options) {
        session.execute("CREATE OR REPLACE TEMP VIEW t %s USING %s OPTIONS (path '%s'%s)"
                .formatted(columns, format, file, options));
        return rows("SELECT * FROM t");
    }

    private String columns(String table) {
        return session.execute("SELECT * FROM " + table).schema().simpleName();
    }

    private List<String> rows(String query) {
        return TextRows.joined(session.execute(query));
    }
}
