package dev.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PrintTableTest {
    private static final String SCRIPT =
            "CREATE TABLE shown (n INT) WITH ('connector' = 'print'); INSERT INTO shown VALUES (1)";

    @Test
    void rowsGoToStandardOutputForPeople() {
        assertThat(Run.sql("table", SCRIPT).out()).contains("+I[1]\n");
    }

    @Test
    void rowsStayOutOfTheProtocol() {
        Run run = Run.sql("json", SCRIPT);
        assertThat(run.out().lines()).hasSize(2).allMatch(line -> line.startsWith("{\"columns\""));
        assertThat(run.err()).isEqualTo("+I[1]\n");
    }
}
