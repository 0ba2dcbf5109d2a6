package dev.mullion.flink.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobJarsTest {
    @Test
    void aLongClassPathFitsOneUpload(@TempDir Path folder) throws IOException {
        Set<Path> classPath = new LinkedHashSet<>();
        for (int i = 0; i < 130; i++) {
            Path classes = folder.resolve("library" + i);
            Files.writeString(
                    Files.createDirectories(classes.resolve("META-INF/services"))
                            .resolve("Service"),
                    "P" + i);
            Files.writeString(classes.resolve("shared"), "of " + i);
            Files.writeString(classes.resolve("own" + i), "of " + i);
            classPath.add(classes);
        }
        try (JobJars jars = JobJars.of(classPath, Map.of());
                ZipFile merged = new ZipFile(jars.paths().getLast().toFile())) {
            assertThat(jars.paths()).hasSize(121);
            assertThat(text(merged, "own129")).isEqualTo("of 129");
            assertThat(text(merged, "shared")).isEqualTo("of 120");
            assertThat(text(merged, "META-INF/services/Service").lines())
                    .hasSize(10)
                    .startsWith("P120", "P121");
        }
    }

    private static String text(ZipFile jar, String name) throws IOException {
        try (InputStream in = jar.getInputStream(jar.getEntry(name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
