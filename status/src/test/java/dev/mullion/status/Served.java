package dev.mullion.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A status page, and a session whose jobs it shows. */
@Timeout(120)
abstract class Served {
    static final String HOSTILE = "</title><img src=x onerror=\"alert(1)\">\\\n'<script>alert(2)</script>";

    final StatusPage page = StatusPage.start(0);
    final Session session = Session.builder().master("local[2]").create();
    private final HttpClient client = HttpClient.newHttpClient();
    private final List<Thread> streams = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void close() throws InterruptedException {
        for (Thread stream : streams) {
            stream.interrupt();
            stream.join();
        }
        session.close();
        client.close();
        page.close();
    }

    /** Counts events by the second for ever. Their times are a minute old, and every tenth is an hour old and so late. */
    void startStream() {
        session.sql("""
                CREATE TABLE events (n INT, at AS now() - IF(n = 0, INTERVAL '60' MINUTE, INTERVAL '1' MINUTE),
                  WATERMARK FOR at AS at - INTERVAL '2' SECOND)
                WITH ('connector' = 'datagen', 'rows-per-second' = '500', 'fields.n.min' = '0', 'fields.n.max' = '9')""");
        session.sql("CREATE TABLE counts (n INT, total BIGINT) WITH ('connector' = 'blackhole')");
        streams.add(Thread.ofPlatform().start(() -> {
            try {
                session.sql("""
                        INSERT INTO counts SELECT n, count(*) FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(at), INTERVAL '1' SECOND))
                        GROUP BY window_start, window_end, n""");
            } catch (MullionException stopped) {
                assertThat(stopped).hasMessageContaining("stopped");
            }
        }));
    }

    void takeCheckpoints() {
        session.conf()
                .set(
                        "execution.checkpointing.dir",
                        folder.resolve("checkpoints").toString());
        session.conf().set("execution.checkpointing.interval", "200 ms");
    }

    String get(String path) throws IOException, InterruptedException {
        return client.send(
                        HttpRequest.newBuilder(page.address().resolve(path)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .body();
    }

    /** The first value of the metric, or NaN. */
    double metric(String name) throws IOException, InterruptedException {
        Matcher line = Pattern.compile("(?m)^mullion_" + Pattern.quote(name) + "(\\{.*})? (\\S+)$")
                .matcher(get("/metrics"));
        return line.find() ? Double.parseDouble(line.group(2)) : Double.NaN;
    }

    void awaitAbove(String name, double value) throws IOException, InterruptedException {
        for (double now = metric(name); Double.isNaN(now) || now <= value; now = metric(name)) {
            Thread.sleep(50);
        }
    }

    String latestJob() throws IOException, InterruptedException {
        return Pattern.compile("/jobs/\\d+")
                .matcher(get("/"))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }
}
