package dev.mullion.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mullion.benchmarks.lambda.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

class CompareTest {
    @Test
    void makesTheDataAndReportsTheQueriesThatFail(@TempDir Path folder) throws IOException {
        Path suite = Files.writeString(folder.resolve("small.toml"), """
                make = ["COPY (SELECT draw(i, 1) % 10 AS n FROM range(100) t(i)) TO '${data}/n.parquet'"]
                setup.duckdb = ["CREATE VIEW numbers AS FROM '${data}/n.parquet'"]
                query.broken.sql = "SELECT missing FROM numbers"
                query.counted.sql = "SELECT count(*) FROM numbers"
                """);
        StringWriter out = new StringWriter();
        int status = Compare.run(
                new PrintWriter(out), suite.toString(), "--engines", "duckdb", "--cache", folder.toString());
        assertThat(status).isEqualTo(1);
        assertThat(out.toString()).containsPattern("counted +\\d").contains("Wrong or failed: broken");
        assertThat(out.toString()).doesNotContain("Wrong or failed: counted");
        assertThat(folder.resolve("data/small/made")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"time", "varied", "start", "interfaces"})
    void hasEachQueryForEachEngine(String name) throws IOException {
        Suite suite = Suite.load(name);
        assertThat(suite.query()).isNotEmpty();
        for (Engine engine : suite.engines()) {
            for (String query : suite.query().keySet()) {
                assertThat(suite.sqlFor(engine, query)).startsWith("SELECT");
            }
        }
    }

    @Test
    void runsTheStreamSuitesAgainstFlink() throws IOException {
        assertThat(Suite.load("stream").engines()).containsExactly(Engine.MULLION, Engine.FLINK);
        assertThat(Suite.load("stream").check()).isNotNull();
        assertThat(Suite.load("lambda").query().values())
                .extracting(query -> Workload.parse(query.get("sql")).kind())
                .contains(Workload.Kind.values());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [["1.0E7", null, "a"]] | [["10000000.000001", null, "a"]] | true
            [["1.5"]]              | [["1.5001"]]                     | false
            [["1000000000000"]]    | [["1000000000001"]]              | false
            [[null]]               | [["null"]]                       | false
            [["1"], ["2"]]         | [["2"], ["1"]]                   | false
            [["1"]]                | [["1"], ["1"]]                   | false
            """)
    void allowsOnlyTheLastDigitsOfFractionsToDiffer(String a, String b, boolean agree) throws IOException {
        assertThat(measured(1, a).agreesWith(measured(1, b))).isEqualTo(agree);
    }

    @Test
    void comparesWithTheBestPeerOfEachQuery() throws IOException {
        Report report = new Report(
                List.of(Engine.MULLION, Engine.DUCKDB, Engine.SPARK),
                Map.of(
                        "a", List.of(measured(1, "[]"), measured(2, "[]"), measured(9, "[]")),
                        "b", List.of(measured(1, "[]"), measured(9, "[]"), measured(8, "[[null]]"))),
                0);
        assertThat(report.meanSpeedUp()).isBetween(3.999, 4.001);
        assertThat(report.wrong()).containsExactly("b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT a, b FROM t ORDER BY abs(b) DESC LIMIT 5 | SELECT a, b FROM t ORDER BY abs(b) DESC , 1, 2 LIMIT 5
            SELECT a, rank() OVER (ORDER BY b) FROM t       | SELECT a, rank() OVER (ORDER BY b) FROM t ORDER BY 1, 2
            """)
    void breaksTiesByAllColumns(String query, String sorted) {
        assertThat(Ties.broken(query, 2)).isEqualToNormalizingWhitespace(sorted);
    }

    @Test
    void drawsWinsToTheRightAndLossesToTheLeftUnderTheirOwnNames(@TempDir Path folder) throws Exception {
        Map<String, List<Measurement>> results = new LinkedHashMap<>();
        results.put("</text>&", List.of(measured(1, "[]"), measured(4, "[]")));
        results.put("slow", List.of(measured(2, "[]"), measured(1, "[]")));
        results.put("broken", List.of(Measurement.FAILED, measured(1, "[]")));
        Path file = folder.resolve("chart.svg");
        Chart.write(new Report(List.of(Engine.MULLION, Engine.DUCKDB), results, 0), "small", file);

        Document chart =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
        assertThat(chart.getDocumentElement().getTextContent().lines())
                .containsSubsequence("</text>&", "4.0x", "slow", "0.50x", "broken", "wrong or failed");
        double one = numberIn(chart, "//rect[@opacity='1']/@x") + 0.5;
        String win = "//rect[not(@opacity)][1]/@";
        String loss = "//rect[not(@opacity)][2]/@";
        assertThat(numberIn(chart, win + "x")).isCloseTo(one, within(0.2));
        assertThat(numberIn(chart, loss + "x") + numberIn(chart, loss + "width"))
                .isCloseTo(one, within(0.2));
        assertThat(numberIn(chart, win + "width")).isCloseTo(2 * numberIn(chart, loss + "width"), within(0.2));
    }

    @Test
    void marksTheScalingTargetsThatAreMissed() throws IOException {
        StringWriter out = new StringWriter();
        Map<String, Measurement> usual =
                Map.of("a_1k", measured(0.002, "[]"), "a_1m", measured(1, "[]"), "a_10m", measured(13, "[]"));
        new Scaling(usual, Map.of("a_10m", measured(26, "[]"))).print(new PrintWriter(out), List.of("a", "b"));
        assertThat(out.toString())
                .containsPattern("a +2.00 +13.00 missed +2.00\\R")
                .containsPattern("b +- +- +-");
    }

    private static double numberIn(Document chart, String path) throws XPathExpressionException {
        return XPathFactory.newInstance().newXPath().evaluateExpression(path, chart, Double.class);
    }

    @Test
    void reusesAMeasurementOnlyForTheSameText(@TempDir Path folder) throws IOException {
        KeptMeasurements kept = new KeptMeasurements(folder);
        kept.keep("q", "SELECT 1", measured(2, "[[\"1\"]]"));
        assertThat(kept.find("q", "SELECT 1")).contains(measured(2, "[[\"1\"]]"));
        assertThat(kept.find("q", "SELECT 2")).isEmpty();
    }

    private static Measurement measured(double seconds, String rows) throws IOException {
        return new Measurement(seconds, new ObjectMapper().readTree(rows));
    }
}
