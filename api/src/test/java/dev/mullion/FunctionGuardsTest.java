package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A query reaches neither files through XML nor Java through reflection. */
class FunctionGuardsTest {
    private final Session session = Session.builder().create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void xmlCannotNameAFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("private.txt"), "content");
        String xml = "<!DOCTYPE a [<!ENTITY e SYSTEM '" + file.toUri() + "'>]><a>&e;</a>";
        assertThatThrownBy(() -> text(xml)).hasMessageContaining("XML with a DOCTYPE is not read");
    }

    @Test
    void xmlHasALimitOfDepthAndNoneOfEscapes() {
        assertThat(text("<a>".repeat(500) + "x" + "</a>".repeat(500))).isEqualTo("x");
        assertThatThrownBy(() -> text("<a>".repeat(100_000))).hasMessageContaining("at most 500 deep");
        assertThat(text("<a>" + "&amp;".repeat(200_000) + "</a>")).hasSize(200_000);
    }

    @Test
    void badXmlAndBadPathsAreNamed() {
        assertThatThrownBy(() -> text("<a>")).hasMessageContainingAll("MALFORMED_RECORD", "'<a>', line 1, column 4");
        for (String path : List.of("a[", "count(a)")) {
            assertThatThrownBy(
                            () -> session.sql("SELECT xpath('<a/>', ?)", path).collect())
                    .hasMessageContaining("xpath cannot use the XPath '" + path);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"reflect", "try_reflect", "java_method"})
    void reflectionIsRefused(String function) {
        assertThatThrownBy(() -> session.sql("SELECT " + function + "('java.lang.Math', 'abs', -1)"))
                .hasMessageContainingAll("UNSUPPORTED_FEATURE", function);
    }

    private String text(String xml) {
        return session.sql("SELECT xpath_string(?, 'a')", xml).first().getString(0);
    }
}
