package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    @ValueSource(
            strings = {
                "named_struct('a b', 1)",
                "struct(map('><x', 1) AS m)",
                "named_struct('a', chr(1))",
                "named_struct('_a', array(1))"
            })
    void whatXmlCannotHoldIsRefused(String struct) {
        assertThatThrownBy(() -> session.sql("SELECT to_xml(" + struct + ")").collect())
                .hasMessageContaining("INVALID_PARAMETER_VALUE");
    }

    @Test
    void markupInAValueComesBackAsText() {
        String text = "]]><b a=\"1\">&amp;\r\n\t.";
        assertThat(session.sql(
                                "SELECT from_xml(to_xml(named_struct('_a', :t, 'b', :t)), '_a STRING, b STRING')",
                                Map.of("t", text))
                        .first()
                        .getStruct(0)
                        .toList())
                .containsExactly(text, text);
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
