package dev.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ProtocolTest {
    private static final String ONE = "{\"columns\":[{\"name\":\"1\",\"type\":\"int\"}],\"rows\":[[\"1\"]]}";

    @Test
    void everyStatementGetsOneLineAndAnEmptyOneNone() {
        assertThat(answers("RESET;;\n;\n-- nothing\n;SET a=b; SELECT 3L AS n, CAST(NULL AS DATE) AS day"))
                .containsExactly(
                        "{\"columns\":[],\"rows\":[]}",
                        "{\"columns\":[{\"name\":\"key\",\"type\":\"string\"},{\"name\":\"value\",\"type\":\"string\"}],"
                                + "\"rows\":[[\"a\",\"b\"]]}",
                        "{\"columns\":[{\"name\":\"n\",\"type\":\"bigint\"},{\"name\":\"day\",\"type\":\"date\"}],"
                                + "\"rows\":[[\"3\",null]]}");
    }

    @Test
    void aLoneSemicolonEndsAnOpenQuoteOrComment() {
        List<String> answers = answers("SELECT 'open\n;\n/* open\n;\nSELECT 1\n;\n");
        assertThat(answers).hasSize(3).endsWith(ONE);
        assertThat(answers.subList(0, 2)).allMatch(line -> line.startsWith("{\"error\":{\"condition\":\""));
    }

    @Test
    void aQueryThatFailsAfterManyRowsGivesOnlyItsError() {
        List<String> answers = answers("SELECT 1 / (id - 500000) FROM range(600000); SELECT 1");
        assertThat(answers).hasSize(2).endsWith(ONE);
        assertThat(answers.getFirst()).startsWith("{\"error\":{\"condition\":\"DIVIDE_BY_ZERO\",\"message\":\"");
    }

    @Test
    void anAnswerOfManyMegabytesIsWhole() {
        String rows =
                IntStream.range(0, 1_000_000).mapToObj(id -> "[\"" + id + "\"]").collect(joining(","));
        String expected = "{\"columns\":[{\"name\":\"id\",\"type\":\"bigint\"}],\"rows\":[" + rows + "]}";
        assertThat(answers("SELECT * FROM range(1000000)").equals(List.of(expected)))
                .isTrue();
    }

    @Test
    @Timeout(120)
    void answersAsSoonAsTheSemicolonArrives() throws IOException {
        Pipe questions = Pipe.open();
        Pipe answers = Pipe.open();
        Streams streams = new Streams(
                Channels.newInputStream(questions.source()), Channels.newOutputStream(answers.sink()), System.err);
        CompletableFuture<Integer> exitCode =
                CompletableFuture.supplyAsync(() -> Main.run(streams, "sql", "--format", "json"));
        try (OutputStream ask = Channels.newOutputStream(questions.sink());
                BufferedReader read =
                        new BufferedReader(new InputStreamReader(Channels.newInputStream(answers.source()), UTF_8))) {
            for (int i = 0; i < 2; i++) {
                ask.write("SELECT 1;".getBytes(UTF_8));
                assertThat(read.readLine()).isEqualTo(ONE);
            }
        }
        assertThat(exitCode.join()).isZero();
    }

    private static List<String> answers(String input) {
        return Run.withInput(input, "sql", "--format", "json", "--continue-on-error")
                .out()
                .lines()
                .toList();
    }
}
