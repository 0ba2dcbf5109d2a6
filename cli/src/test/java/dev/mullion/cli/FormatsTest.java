package dev.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FormatsTest {
    @Test
    void tableAlignsWideCharactersAndNumbers() {
        assertThat(Run.sql("table", "SELECT * FROM VALUES ('北京', 1), ('Oslo!', 200), (NULL, NULL) t(city, n)"))
                .isEqualTo(Run.success("""
                        +-------+------+
                        | city  |    n |
                        +-------+------+
                        | 北京  |    1 |
                        | Oslo! |  200 |
                        | NULL  | NULL |
                        +-------+------+
                        3 rows
                        """));
    }

    @Test
    void tableEscapesControlCharacters() {
        assertThat(Run.sql("table", "SELECT 'a\\n\\tb\u001b[2J' AS `x\ny`").out())
                .contains("| x\\ny ", "| a\\n\\tb\\u001b[2J |")
                .doesNotContain("\u001b");
    }

    @Test
    void tableWithoutRowsShowsItsColumns() {
        assertThat(Run.sql("table", "SELECT * FROM range(0)"))
                .isEqualTo(Run.success("+----+\n| id |\n+----+\n0 rows\n"));
    }

    @Test
    void longTableRepeatsItsHeadingOnlyWhenItWidens() {
        List<String> lines =
                Run.sql("table", "SELECT * FROM range(35000)").out().lines().toList();
        assertThat(lines).filteredOn(line -> line.contains("id")).containsExactly("|   id |", "|    id |");
        assertThat(lines).filteredOn(line -> line.matches("\\| +\\d+ \\|")).hasSize(35_000);
        assertThat(lines.getLast()).isEqualTo("35000 rows");
    }

    @Test
    void tableShowsAPlanAsItsLines() {
        assertThat(Run.sql("table", "EXPLAIN SELECT * FROM range(9) WHERE id > 3")
                        .out())
                .startsWith("Filter")
                .doesNotContain("\\n");
    }

    @Test
    void csvQuotesWhatItMustAndTellsNullFromEmpty() {
        assertThat(Run.sql("csv", "SELECT NULL AS a, '' AS b, 'x,\"y\"\\nz' AS `c,d`, 1.50 AS e, X'00FF' AS f"))
                .isEqualTo(Run.success("a,b,\"c,d\",e,f\r\n,\"\",\"x,\"\"y\"\"\nz\",1.50,00ff\r\n"));
    }

    @Test
    void csvOfOneColumnAlsoTellsNullFromEmpty() {
        assertThat(Run.sql("csv", "SELECT s FROM VALUES (NULL), (''), ('#a'), (' b ') t(s)"))
                .isEqualTo(Run.success("s\r\n\r\n\"\"\r\n\"#a\"\r\n b \r\n"));
    }

    @Test
    void csvHoldsNothingButTheQuery() {
        assertThat(Run.sql("csv", "SET a=b; CREATE TEMP VIEW v AS SELECT * FROM range(0); SELECT * FROM v"))
                .isEqualTo(Run.success("id\r\n"));
    }

    @Test
    void jsonLinesHaveTypedValues() {
        assertThat(Run.sql("jsonl", """
                        SELECT id, 1.50 AS d, 1e10 AS f, double('NaN') AS nan, id = 0 AS b, NULL AS n, '7' AS s,
                               DATE '2024-02-29' AS day, X'00FF' AS bytes, '窗😀"' AS text
                        FROM range(2)
                        """)).isEqualTo(Run.success("""
                        {"id":0,"d":1.50,"f":1.0E10,"nan":"NaN","b":true,"n":null,"s":"7","day":"2024-02-29","bytes":"AP8=","text":"窗😀\\""}
                        {"id":1,"d":1.50,"f":1.0E10,"nan":"NaN","b":false,"n":null,"s":"7","day":"2024-02-29","bytes":"AP8=","text":"窗😀\\""}
                        """));
    }

    @Test
    void jsonLinesNest() {
        assertThat(Run.sql("jsonl", "SELECT named_struct('on', DATE '2024-02-29', 'ns', array(1, NULL)) AS s"))
                .isEqualTo(Run.success("{\"s\":{\"on\":\"2024-02-29\",\"ns\":[1,null]}}\n"));
    }

    @Test
    void jsonLinesRefuseTwoColumnsOfOneName() {
        Run run = Run.sql("jsonl", "SELECT 1 AS a, 2 AS a");
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("[COLUMN_ALREADY_EXISTS]");
    }
}
