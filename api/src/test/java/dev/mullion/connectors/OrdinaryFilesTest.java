package dev.mullion.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.DataFrameReader;
import dev.mullion.Session;
import dev.mullion.columns.error.Notices;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people and spreadsheets save them, through {@code FROM 'path'} and through the reader. In texts, ¶ ends a line. */
class OrdinaryFilesTest {
    private static final String CLEAN_ROWS =
            "[[Ann \"A\" Lee,2024-02-29,1234.5,1200], [Bo,2024-03-01,20.0,3], [Cy,2024-03-02,-0.5,45000]]";

    private final Session session =
            Session.builder().config("spark.sql.session.timeZone", "UTC").create();
    private final List<String> notices = new ArrayList<>();
    private final Notices.Diversion diversion = Notices.divert(notices::add);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        diversion.close();
        session.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,day,price,n¶\"Ann \"\"A\"\" Lee\",2024-02-29,1234.5,1200¶Bo,2024-03-01,20,3¶Cy,2024-03-02,-0.5,45000",
                "\uFEFFname;day;price;n\r¶\"Ann \"\"A\"\" Lee\";29.02.2024;1.234,5;1.200\r¶;;;\r¶Bo;01.03.2024;20;3\r¶Cy;02.03.2024;-0,5;45.000\r¶;;;\r¶",
                "name,day,price,n¶Ann \"A\" Lee,2/29/2024,\"1,234.50\",\"1,200\"¶Bo,3/1/2024,20.00,3¶Cy,3/2/2024,-0.50,\"45,000\"¶",
                "sep=|¶name|day|price|n¶Ann \"A\" Lee|2024-02-29|1234.5|1200¶Bo|2024-3-1|20|3¶Cy|2024-3-2|-.5|45000",
                "name, day, price, n¶Ann \"A\" Lee, 29 Feb 2024, 1234.5, 1200¶  ¶Bo, 1 Mar 2024, 20, 3¶Cy, 2 Mar 2024, -0.5, 45000",
                " name \tday \tprice\u00A0\tn\t¶Ann \"A\" Lee\t2024/2/29\t1234.5\t1200\t¶Bo\t 2024/3/1\t20\t3\t¶Cy\t2024/3/2 \t-0.5\t45000\t¶",
                "Sales, by day¶# Exported: 2024-03-05¶¶name;day;price;n¶Ann \"A\" Lee;2024年2月29日;1234,5;1200¶Bo;2024年3月1日;20;3¶Cy;2024年3月2日;-0,5;45000",
                "Sales,,,¶,,,¶name,day,price,n¶Ann \"A\" Lee,2024-02-29,1234.5,1200¶Bo,2024-03-01,20,3¶Cy,2024-03-02,-0.5,45000"
            })
    void readsLikeTheCleanFile(String text) throws IOException {
        assertClean(write(text));
        assertThat(notices).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,day,price,n¶                             | ¶Total,,1254,46203      | line 5: the last row is left out
            name,day,price,n¶                             | ¶,,,¶合计,,1254.00,¶,,,¶ | line 6: the last row is left out
            name,day,price,n¶,,$,-¶                       | ''                      | line 2: this row is left out
            name,day,price,n¶(text),(date),(EUR),¶        | ''                      | line 2: this row is left out
            name,day,price,n¶姓名,日期,价格,数量¶           | ''                      | line 2: this row is left out
            Who,,What,¶name,day,price,n¶                  | ''                      | line 2: this row is taken for the header
            From:,2024-01-01¶By:,Ann¶name,day,price,n¶    | ''                      | line 3: this row is taken for the header
            """)
    void rowsAroundTheDataAreLeftOutWithANotice(String above, String below, String notice) throws IOException {
        assertClean(write(
                above + "Ann \"A\" Lee,2024-02-29,1234.5,1200¶Bo,2024-03-01,20,3¶Cy,2024-03-02,-0.5,45000" + below));
        assertThat(notices.getFirst()).contains("t.csv, " + notice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            firm,n¶Shell,1¶BP,2¶Total,7            | 3
            firm,n¶Shell,1¶BP,2¶,3                 | 3
            name,a,b¶Ann,n/a,n/a¶Bo,1,2¶Cy,3,4¶Di,5,6 | 4
            name,a,b¶Ann,ill,away¶Bo,1,2¶Cy,3,4¶Di,5,6 | 4
            a,b¶NA,NA¶1,2¶3,4¶5,6                  | 4
            ,a¶x,n/a¶y,1¶z,2                       | 3
            ,a,b¶0,x,1¶1,y,2¶2,z,3                 | 3
            name,,city¶Ann,x,Oslo¶Bo,y,Rome        | 2
            name,a,b¶Ann,,¶Bo,1,2¶Cy,,             | 3
            """)
    void rowsThatMayBeDataAreKept(String text, long rows) throws IOException {
        String path = write(text);
        assertThat(bare(path).count()).isEqualTo(rows);
        assertThat(inferring().csv(path).count()).isEqualTo(rows);
    }

    @Test
    void optionsOverruleTheGuesses() throws IOException {
        String path = write("k,n¶,kg¶a,1¶b,2¶Total,3¶");
        assertThat(rows(inferring().csv(path))).isEqualTo("[[a,1], [b,2]]");
        assertThat(inferring()
                        .option("skipFooter", 0)
                        .option("headerRows", 1)
                        .csv(path)
                        .count())
                .isEqualTo(4);
        assertThat(rows(session.read()
                        .schema("k STRING, n INT")
                        .option("skipRows", 2)
                        .option("skipFooter", 2)
                        .csv(path)))
                .isEqualTo("[[a,1]]");
    }

    @Test
    void everyRowThatAnEngineWroteIsData() {
        String path = folder.resolve("out").toString();
        session.sql("SELECT * FROM VALUES ('a', 1), (NULL, NULL), ('b', 2), ('Total', 3) t(k, n)")
                .write()
                .option("header", true)
                .csv(path);
        assertThat(bare(path).count()).isEqualTo(4);
        assertThat(inferring().csv(path).count()).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            03/04/2021       | 05/06/2021       | dateFormat to 'd/M/yyyy' or 'M/d/yyyy'
            03/04/2021 10:00 | 05/06/2021 11:00 | timestampFormat
            3/14/21          | 3/15/21          | a year of four digits
            13/04/2021       | 04/13/2021       | '04/13/2021' is not a date in the spelling of the others
            1,234            | 5,678            | decimalMark
            1.234            | 5                | decimalMark
            12               | n/a              | nullValue
            #DIV/0!          | 12               | nullValue
            $12              | $13              | '$12' has a unit
            12               | (13)             | '(13)' has a unit, or a sign
            12               | about 13         | 'about 13' is unlike the other values
            """)
    void aColumnThatStaysTextSaysWhy(String first, String second, String cause) throws IOException {
        String path = write("k;v¶a;" + first + "¶b;" + second);
        for (DataFrame frame : List.of(inferring().csv(path), bare(path))) {
            assertThat(rows(frame)).isEqualTo("[[a," + first + "], [b," + second + "]]");
        }
        assertThat(notices).singleElement().asString().contains("t.csv: the column `v` stays text", cause);
    }

    @Test
    void theNamedOptionsSettleIt() throws IOException {
        String path = write("day;n¶03/04/2021;1.234¶n/a;5");
        assertThat(rows(inferring()
                        .option("dateFormat", "d/M/yyyy")
                        .option("decimalMark", ",")
                        .option("nullValue", "n/a")
                        .csv(path)))
                .isEqualTo("[[2021-04-03,1234], [null,5]]");
        assertThat(notices).isEmpty();
    }

    @Test
    void idsKeepEveryDigitWithoutANotice() throws IOException {
        String path = write("zip,id,host¶01067,12345678901234567890123,10.100.200.250¶75001,1,192.168.100.200");
        assertThat(rows(inferring().csv(path)))
                .isEqualTo(rows(bare(path)))
                .isEqualTo("[[01067,12345678901234567890123,10.100.200.250], [75001,1,192.168.100.200]]");
        assertThat(notices).isEmpty();
    }

    @Test
    void aSpreadsheetsDayNumbersAreNamed() throws IOException {
        assertThat(rows(bare(write("order date,n¶44269,44270¶44289,44271")))).contains("44269");
        assertThat(notices.getFirst()).contains("`order date`", "1899-12-30");
        assertThat(notices).noneMatch(notice -> notice.contains("`n`"));
    }

    @Test
    void aLateRowSettlesTheOrderOfDayAndMonth() throws IOException {
        String path = write("day¶" + "1/2/2021¶".repeat(100_000) + "1/13/2021");
        assertThat(rows(bare(path).selectExpr("min(day)", "max(day)"))).isEqualTo("[[2021-01-02,2021-01-13]]");
    }

    @Test
    void aLargeFileIsInferredInPiecesAndEndsAboveItsTotal() throws IOException {
        String row = "1,2,\"" + "x\"\"".repeat(300) + "\"¶";
        String path = write("k,n,text¶" + row.repeat(20_000) + "a,0.5,y¶Total,40000.5,");
        DataFrame read = inferring().csv(path);
        assertThat(read.schema().simpleName()).isEqualTo("struct<k:string,n:double,text:string>");
        assertThat(rows(read.selectExpr("count(*)", "sum(n)", "max(length(text))")))
                .isEqualTo("[[20001,40000.5,600]]");
    }

    @Test
    void laterFilesWidenTheTypes() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "i,d,t,s,e\n1,1,2024-02-29,1,\n");
        Files.writeString(folder.resolve("b.csv"), "Sales\ni,d,t,s,e\n3000000000,1.5,2024-02-29 10:00:00,007,true\n");
        assertThat(inferring().csv(folder.toString()).schema().simpleName())
                .isEqualTo("struct<i:bigint,d:double,t:timestamp,s:string,e:boolean>");
    }

    @Test
    void aValueUnderNoNameIsNeverDropped() throws IOException {
        String path = write("a,b,¶" + "1,2,¶".repeat(100_000) + "1,2,3");
        assertThatThrownBy(() -> bare(path).count()).hasMessageContainingAll("line 100002", "'3'", "no name");
        assertThat(inferring().csv(path).columns()).containsExactly("a", "b", "_c2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "UTF-16", "UTF-16LE", "x-UTF-16LE-BOM"})
    void anotherEncodingMustBeNamed(String encoding) throws IOException {
        Path csv = Files.writeString(
                folder.resolve("t.csv"), "city\tn\r\n北京\t1\r\n上海\t2\r\n合计\t3\r\n", Charset.forName(encoding));
        Path json = Files.writeString(folder.resolve("t.json"), "{\"city\":\"北京\"}\n", Charset.forName(encoding));
        for (Path path : List.of(csv, json)) {
            assertThatThrownBy(() -> rows(bare(path.toString()))).hasMessageContaining("option encoding");
        }
        assertThat(rows(inferring().option("encoding", encoding).csv(csv.toString())))
                .isEqualTo("[[北京,1], [上海,2]]");
        assertThat(rows(session.read().option("encoding", encoding).json(json.toString())))
                .isEqualTo("[[北京]]");
    }

    @Test
    void aHeaderAloneFindsTheLayoutAndLeavesText() throws IOException {
        DataFrame frame = session.read().option("header", true).csv(write("Sales;;¶name ;price;¶Ann;1,5;¶;;¶Bo;2;¶"));
        assertThat(frame.schema().simpleName()).isEqualTo("struct<name:string,price:string>");
        assertThat(rows(frame)).isEqualTo("[[Ann,1,5], [Bo,2]]");
    }

    @Test
    void aTableRemembersHowItsFileIsSpelled() throws IOException {
        session.conf()
                .set("spark.sql.warehouse.dir", folder.resolve("warehouse").toString());
        String options = " USING csv OPTIONS (header true, inferSchema true, path '"
                + write("Sales;¶day;price¶29.02.2024;1,5") + "')";
        session.sql("CREATE TEMP VIEW seen" + options);
        session.sql("CREATE TABLE kept" + options);
        assertThat(rows(session.table("seen").union(session.table("kept"))))
                .isEqualTo("[[2024-02-29,1.5], [2024-02-29,1.5]]");
    }

    @Test
    void aStrayLineIsShown() throws IOException {
        String path = write("```csv¶a,b¶1,2¶```");
        assertThatThrownBy(() -> rows(bare(path))).hasMessageContainingAll("line 4", "'```'");
    }

    @Test
    void jsonThatStaysTextSaysWhy() throws IOException {
        Path path = Files.writeString(
                folder.resolve("t.jsonl"), "\uFEFF{\"a\":{\"n\":1},\"d\":\"3/4/2021\"}\r\n\r\n{\"a\":{\"n\":\"n/a\"}}");
        assertThat(rows(bare(path.toString()))).isEqualTo("[[[1],3/4/2021], [[n/a],null]]");
        assertThat(notices.get(0)).contains("`a.n`", "'n/a'");
        assertThat(notices.get(1)).contains("`d`", "dateFormat");
    }

    private void assertClean(String path) {
        assertThat(bare(path).schema().simpleName()).isEqualTo("struct<name:string,day:date,price:double,n:bigint>");
        assertThat(rows(bare(path))).isEqualTo(CLEAN_ROWS);
        DataFrame read = inferring().csv(path);
        assertThat(read.schema().simpleName()).isEqualTo("struct<name:string,day:date,price:double,n:int>");
        assertThat(rows(read)).isEqualTo(CLEAN_ROWS);
    }

    private String write(String text) throws IOException {
        return Files.writeString(folder.resolve("t.csv"), text.replace('¶', '\n'), UTF_8)
                .toString();
    }

    private DataFrame bare(String path) {
        return session.sql("SELECT * FROM '" + path + "'");
    }

    private DataFrameReader inferring() {
        return session.read().option("header", true).option("inferSchema", true);
    }

    private static String rows(DataFrame frame) {
        return frame.collectAsList().toString();
    }
}
