package dev.mullion.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mullion.Result;
import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.StreamSupport;

/** Sessions in this process and on the shared cluster, and what the cluster says of their jobs. */
final class Sessions {
    private Sessions() {}

    static Session.Builder local() {
        return Session.builder().config(Settings.TIME_ZONE, "UTC").master("local[2]");
    }

    /** Three subtasks, so that neither the slots nor the key groups divide evenly among them. */
    static Session.Builder onCluster() {
        return Session.builder()
                .config(Settings.TIME_ZONE, "UTC")
                .config(SharedCluster.settings())
                .config(Settings.PARALLELISM, 3);
    }

    /** The schema and each row as text, or else the error. */
    static List<String> outcome(Session session, String sql) {
        List<String> lines = new ArrayList<>();
        try {
            Result result = session.execute(sql);
            lines.add(result.schema().toString());
            result.asText().forEachBatch(batch -> {
                for (int row = 0; row < batch.size(); row++) {
                    StringJoiner line = new StringJoiner("|");
                    for (Vector column : batch.columns()) {
                        line.add(String.valueOf(Values.get(column, row, ScalarType.STRING)));
                    }
                    lines.add(line.toString());
                }
            });
            return lines;
        } catch (MullionException failure) {
            return List.of(failure.getMessage());
        }
    }

    static List<String> rows(Session session, String sql) {
        List<String> outcome = outcome(session, sql);
        assertThat(outcome.getFirst()).doesNotStartWith("[");
        return outcome.subList(1, outcome.size());
    }

    static JsonNode rest(String path) {
        try {
            return new ObjectMapper().readTree(SharedCluster.get().get(path));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A job's details are cached for seconds, but not its status. */
    static String status(String job) {
        return rest("/jobs/" + job + "/status").get("status").asText();
    }

    /** The details of a running job are cached for some seconds. */
    static JsonNode finishedJob() throws InterruptedException {
        while (!latestJob().get("state").asText().equals("FINISHED")) {
            Thread.sleep(100);
        }
        return latestJob();
    }

    /** As Flink's web page shows it, with its vertices. */
    static JsonNode latestJob() {
        return StreamSupport.stream(rest("/jobs/overview").get("jobs").spliterator(), false)
                .max(Comparator.comparingLong(job -> job.get("start-time").asLong()))
                .map(job -> rest("/jobs/" + job.get("jid").asText()))
                .orElseGet(() -> new ObjectMapper().createObjectNode());
    }
}
