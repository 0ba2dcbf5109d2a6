package dev.mullion.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.stream.StreamExecutionEnvironment;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class StatusPageTest extends Served {
    @Test
    void showsABatchJobWithItsOperators() throws Exception {
        session.sql("SELECT id % 3, count(*) FROM range(12345) GROUP BY 1").collectAsList();

        assertThat(get("/")).contains("No job is running.", ">finished<", "12,345");
        assertThat(get(latestJob())).contains("12,345 rows", "3 rows", "by key").doesNotContain("refresh");
        assertThat(metric("job_rows_read_total")).isEqualTo(12345);
        assertThat(metric("jobs_ended_total{outcome=\"finished\"}")).isEqualTo(1);
        assertThat(metric("job_watermark_lag_seconds")).isNaN();
    }

    @Test
    void followsARunningStream() throws Exception {
        takeCheckpoints();
        startStream();
        awaitAbove("job_late_rows_total", 0);
        awaitAbove("job_state_bytes", 0);
        awaitAbove("job_checkpoints_total", 1);

        assertThat(metric("jobs_running")).isEqualTo(1);
        assertThat(metric("job_watermark_lag_seconds")).isBetween(61.0, 4000.0);
        assertThat(metric("operator_rows_total")).isPositive();
        assertThat(get(latestJob())).contains("refresh", "Insert into", " late");
        assertThat(get(latestJob() + "?paused")).doesNotContain("refresh");
    }

    @Test
    void measuresStateWithoutCheckpoints() throws Exception {
        startStream();
        awaitAbove("job_state_bytes", 0);

        assertThat(metric("job_checkpoints_total")).isZero();
    }

    @Test
    void showsADataStreamJobUnderItsNames() throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.fromSequence(1, 1000).filter(number -> number % 4 == 0).name("quarter");
        env.execute("Numbers");

        assertThat(get(latestJob())).contains(". Numbers<", ">quarter<", "250 rows");
    }

    @Test
    void usersTextStaysText() throws Exception {
        session.conf().set("spark.job.description", HOSTILE);
        assertThatThrownBy(() -> session.sql("SELECT raise_error(? || id) FROM range(1)", HOSTILE)
                        .collectAsList())
                .hasMessageContaining("<img");

        assertThat(get("/")).contains(">failed<", "&lt;script&gt;").doesNotContain("<script", "<img");
        assertThat(get(latestJob())).contains("USER_RAISED_EXCEPTION").doesNotContain("<script", "<img", "\"alert");
        assertThat(get("/metrics")).contains("onerror=\\\"alert(1)\\\">\\\\\\n'<script>");
    }

    @Test
    void keepsTheLatestJobsAndCountsThemAll() throws Exception {
        session.range(1).count();
        String first = latestJob();
        for (int i = 0; i < 100; i++) {
            session.range(1).count();
        }

        assertThat(get(first)).contains("not among the recent ones");
        assertThat(metric("jobs_ended_total{outcome=\"finished\"}")).isEqualTo(101);
    }

    @Test
    void answersOnlyUnderTheNameOfLoopback() throws Exception {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), page.address().getPort())) {
            socket.getOutputStream().write("GET / HTTP/1.0\r\nHost: localhost.example\r\n\r\n".getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 403");
        }
    }

    @Test
    void aPortThatIsTakenIsAnError() {
        assertThatThrownBy(() -> StatusPage.start(page.address().getPort()))
                .hasMessageContaining("cannot listen on port");
    }
}
