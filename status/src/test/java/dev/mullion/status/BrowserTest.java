package dev.mullion.status;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Opens the pages in headless Chromium, and leaves their pictures in {@code target}. */
@Tag("servers")
class BrowserTest extends Served {
    /** The colour of a plot's line and of a link, as the style sheet has it. */
    private static final int ACCENT = 0xFF1F62C9;

    @Test
    void drawsARunningStreamAndKeepsItsNameAsText() throws Exception {
        session.sql(
                        "SELECT a.id % 5, sum(b.id) FROM range(200000) a JOIN range(1000) b ON a.id % 1000 = b.id GROUP BY 1")
                .collectAsList();
        assertThat(render(latestJob(), "batch")).contains("broadcast", "200,000 rows");

        session.conf().set("pipeline.name", HOSTILE);
        takeCheckpoints();
        startStream();
        awaitAbove("job_checkpoints_total", 1);
        awaitAbove("job_state_bytes", 0);
        while (get(latestJob()).contains("Nothing measured")) {
            Thread.sleep(50);
        }
        awaitAbove("job_duration_seconds", 4);

        String document = render(latestJob() + "?paused", "stream");
        assertThat(document).contains("&lt;script&gt;alert(2)").doesNotContain("<script", "<img", "//");
        assertThat(document.split("class=\"line\"")).hasSize(1 + 6);
        BufferedImage picture = ImageIO.read(Path.of("target/stream.png").toFile());
        int[] pixels = picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
        assertThat(Arrays.stream(pixels).filter(pixel -> pixel == ACCENT).count())
                .isGreaterThan(500);

        assertThat(render("/?paused", "jobs"))
                .contains(">running<", ">finished<")
                .doesNotContain("<script", "<img");
    }

    /** The document as the browser has built it. */
    private String render(String path, String name) throws IOException, InterruptedException {
        Path document = folder.resolve(name + ".html");
        List<String> command = new ArrayList<>(List.of(
                ("chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
                                + " --disable-component-update --disable-sync --window-size=1280,1300 --dump-dom")
                        .split(" ")));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox"); // Chromium does not start as root without it.
        }
        command.add("--user-data-dir="
                + Files.createTempDirectory(Path.of("target"), "chromium").toAbsolutePath());
        command.add("--screenshot=" + Path.of("target", name + ".png").toAbsolutePath());
        command.add(page.address().resolve(path).toString());
        Process browser = new ProcessBuilder(command)
                .redirectOutput(document.toFile())
                .redirectError(Path.of("target/chromium.log").toFile())
                .start();
        try {
            assertThat(browser.waitFor()).isZero();
        } finally {
            browser.destroy();
        }
        return Files.readString(document);
    }
}
