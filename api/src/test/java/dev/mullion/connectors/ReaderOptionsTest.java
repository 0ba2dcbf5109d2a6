package dev.mullion.connectors;

import static dev.mullion.functions.col;
import static dev.mullion.functions.input_file_name;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.DataFrameReader;
import dev.mullion.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark's options for reading files, and what a query can ask of a row's file. */
class ReaderOptionsTest {
    private final Session session =
            Session.builder().config("spark.sql.session.timeZone", "UTC").create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void severalPathsAreReadInTheirOrder() throws IOException {
        String first = write("b.csv", "1");
        String second = write("more/a.csv", "2");
        assertThat(rows(session.read().csv(first, path("more"), second))).isEqualTo("[[1], [2], [2]]");
        assertThatThrownBy(() -> session.read().csv(first, path("none"))).hasMessageContaining("PATH_NOT_FOUND");
    }

    @Test
    void optionsChooseFilesByNameAndTime() throws IOException {
        Files.setLastModifiedTime(Path.of(write("a.csv", "1")), FileTime.from(Instant.parse("2020-01-01T12:00:00Z")));
        write("deep/b.tsv", "2");
        write("deep/c.log", "3");
        assertThat(rows(deep().option("pathGlobFilter", "*.{csv,tsv}").csv(path(""))))
                .isEqualTo("[[1], [2]]");
        assertThat(rows(deep().option("modifiedBefore", "2020-01-01T12:00:01").csv(path(""))))
                .isEqualTo("[[1]]");
        assertThat(rows(deep().option("modifiedAfter", "2020-01-01T12:00:00").csv(path(""))))
                .isEqualTo("[[2], [3]]");
    }

    @Test
    void basePathKeepsTheColumnsOfTheFoldersAbove() throws IOException {
        write("t/y=1/m=2/a.csv", "a");
        write("t/y=3/m=4/a.csv", "b");
        assertThat(rows(session.read().csv(path("t/y=1")))).isEqualTo("[[a,2]]");
        assertThat(rows(session.read().option("basePath", path("t")).csv(path("t/y=1"), path("t/y=3/m=4/*"))))
                .isEqualTo("[[a,1,2], [b,3,4]]");
        assertThatThrownBy(() -> session.read().option("basePath", path("u")).csv(path("t")))
                .hasMessageContaining("basePath");
    }

    @Test
    void mergeSchemaJoinsTheColumnsOfAllFiles() {
        session.sql("SELECT 1 AS a, named_struct('x', 1) AS s, 1.5 AS d")
                .write()
                .parquet(path("t/k=1"));
        session.sql("SELECT 'b' AS b, named_struct('y', 2) AS s, 100.5 AS d")
                .write()
                .parquet(path("t/k=2"));
        assertThat(session.read().parquet(path("t")).columns()).containsExactly("a", "s", "d", "k");
        DataFrame merged = session.read().option("mergeSchema", true).parquet(path("t"));
        assertThat(merged.schema().simpleName())
                .isEqualTo("struct<a:int,s:struct<x:int,y:int>,d:decimal(4,1),b:string,k:int>");
        assertThat(rows(merged)).isEqualTo("[[1,[1,null],1.5,null,1], [null,[null,2],100.5,b,2]]");
        session.sql("SELECT 'text' AS a").write().parquet(path("t/k=3"));
        session.conf().set("spark.sql.parquet.mergeSchema", "true");
        assertThatThrownBy(() -> session.read().parquet(path("t")))
                .hasMessageContainingAll("CANNOT_MERGE_SCHEMAS", "column a", "k=3");
    }

    @Test
    void jsonTypesComeFromAllFiles() throws IOException {
        write("a.json", "{\"n\":1,\"s\":{\"x\":[]}}");
        write("b.json", "{\"n\":1.5,\"s\":{\"x\":[true],\"y\":1}}");
        write("c.json", "{\"k\":\"v\"}");
        assertThat(session.read().json(path("")).schema().simpleName())
                .isEqualTo("struct<k:string,n:double,s:struct<x:array<boolean>,y:bigint>>");
    }

    /** The rows are those that Spark 4.1.2 gives. */
    @Test
    void aColumnKeepsMalformedCsvRecords() throws IOException {
        String path = write("t.csv", "1,x\nq,y\n3\n\"4\",z,9\n");
        DataFrame read =
                session.read().schema("a INT, b STRING, _corrupt_record STRING").csv(path);
        assertThat(rows(read)).isEqualTo("[[1,x,null], [null,y,q,y], [3,null,3], [4,z,\"4\",z,9]]");
        assertThat(rows(session.read()
                        .schema("bad STRING, a INT, b STRING")
                        .option("columnNameOfCorruptRecord", "bad")
                        .csv(path)
                        .where("bad IS NULL")
                        .select("b")))
                .isEqualTo("[[x]]");
    }

    @Test
    void csvOptionsOfSpark() throws IOException {
        String path = write("t.csv", "x,day\n1.5,2024-02-29\nnone,2024-03-01\nhuge,2024-03-01");
        DataFrame read = session.read()
                .option("header", true)
                .option("inferSchema", true)
                .option("nanValue", "none")
                .option("positiveInf", "huge")
                .option("preferDate", false)
                .csv(path);
        assertThat(read.schema().simpleName()).isEqualTo("struct<x:double,day:timestamp>");
        assertThat(rows(read.select("x"))).isEqualTo("[[1.5], [NaN], [Infinity]]");
        assertThatThrownBy(() -> rows(session.read()
                        .schema("day STRING, x STRING")
                        .option("header", true)
                        .option("enforceSchema", false)
                        .csv(path)))
                .hasMessageContaining("headers differ in column 1");
    }

    @ParameterizedTest
    @CsvSource({
        "csv, locale, de-DE",
        "csv, unescapedQuoteHandling, SKIP_VALUE",
        "csv, skipRows, -1",
        "csv, maxColumns, x",
        "json, ignoreCorruptFiles, true",
        "text, modifiedAfter, yesterday",
        "parquet, datetimeRebaseMode, LEGACY"
    })
    void whatIsNotSupportedIsNamed(String format, String option, String value) throws IOException {
        String path = write("t", "{\"a\":1}");
        assertThatThrownBy(() ->
                        session.read().format(format).option(option, value).load(path))
                .message()
                .containsIgnoringCase(option);
    }

    @Test
    void aRowKnowsItsFile() throws IOException {
        Path first = Path.of(write("t/k=1/a b.csv", "1\n2"));
        write("t/k=2/c.csv", "3");
        DataFrame read = session.read().csv(path("t"));
        assertThat(read.columns()).containsExactly("_c0", "k");
        assertThat(read.select(input_file_name()).first().getString(0))
                .isEqualTo(first.toUri().toString());
        assertThat(rows(read.select("_c0")
                        .where("_metadata.file_size > 1")
                        .select(col("_c0"), col("_metadata.file_name"))))
                .isEqualTo("[[1,a%20b.csv], [2,a%20b.csv]]");
        assertThat(rows(read.union(read).groupBy("_metadata.file_name").count().orderBy("count")))
                .isEqualTo("[[c.csv,2], [a%20b.csv,4]]");
        assertThat(rows(session.sql("SELECT count(DISTINCT input_file_name()) FROM csv.`" + path("t") + "`")))
                .isEqualTo("[[2]]");
        assertThat(rows(read.selectExpr("_c0", "input_file_block_start()", "input_file_block_length()")))
                .isEqualTo("[[1,0,3], [2,0,3], [3,0,1]]");
        assertThat(rows(read.crossJoin(session.range(1)).selectExpr("max(_metadata.file_name)")))
                .isEqualTo("[[c.csv]]");
        assertThatThrownBy(() -> rows(read.crossJoin(read).select(input_file_name())))
                .hasMessageContaining("MULTI_SOURCES");
    }

    @Test
    void otherRowsHaveNoFile() {
        assertThat(rows(session.range(1).select(input_file_name()))).isEqualTo("[[]]");
        assertThat(rows(session.range(1).selectExpr("input_file_block_start()", "input_file_block_length()")))
                .isEqualTo("[[-1,-1]]");
        assertThatThrownBy(() -> rows(session.range(1).select("_metadata"))).hasMessageContaining("UNRESOLVED_COLUMN");
    }

    @Test
    void twoReadsOfTheSameFilesMeanTheSame() throws IOException {
        String path = write("t.csv", "a\n1");
        DataFrame read = session.read().csv(path);
        assertThat(read.sameSemantics(session.read().csv(path))).isTrue();
        assertThat(read.sameSemantics(session.read().option("nullValue", "a").csv(path)))
                .isFalse();
        assertThat(read.sameSemantics(session.read().csv(write("u.csv", "a\n1"))))
                .isFalse();
    }

    private DataFrameReader deep() {
        return session.read().option("recursiveFileLookup", true);
    }

    private String path(String name) {
        return folder + "/" + name;
    }

    private String write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text).toString();
    }

    private static String rows(DataFrame frame) {
        return frame.collectAsList().toString();
    }
}
