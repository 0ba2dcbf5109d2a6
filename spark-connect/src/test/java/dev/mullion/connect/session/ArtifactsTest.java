package dev.mullion.connect.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ArtifactsTest {
    @AutoClose
    private final Artifacts artifacts = new Artifacts(10);

    private void upload(String name, int bytes) {
        try (Artifacts.Partial file = artifacts.begin(name, 0)) {
            file.append(new byte[bytes]);
            file.complete();
        }
    }

    @Test
    void anUploadThatFailsLeavesNothingAndTakesNoRoom() {
        try (Artifacts.Partial cutShort = artifacts.begin("files/a", 8)) {
            cutShort.append(new byte[7]);
        }
        assertThatThrownBy(() -> upload("files/a", 11)).hasMessageContaining("LIMIT_EXCEEDED");
        assertThat(artifacts.folder()).isEmptyDirectory();
        upload("files/a", 10);
        assertThatThrownBy(() -> artifacts.begin("files/b", 1)).hasMessageContaining("LIMIT_EXCEEDED");
    }

    @Test
    void aFileThatIsReplacedCountsOnce() {
        for (int round = 0; round < 3; round++) {
            upload("a/b/c.txt", 5);
        }
        assertThat(artifacts.folder().resolve("a/b/c.txt")).hasSize(5);
    }
}
