package dev.mullion.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds {@code docs/settings.md} to the keys and defaults in the product's sources. */
class SettingsTest {
    private static final Pattern KEY =
            Pattern.compile("\"((?:spark|mullion|table|execution|parallelism|pipeline|hive|client)(?:\\.[\\w-]+)+)\"");

    /** Strings that look like settings, and that a user cannot usefully set. */
    private static final Set<String> NO_SETTINGS = Set.of(
            // System properties of the launcher.
            "mullion.plugins",
            "mullion.terminal",
            // Kept by the session, or in a table's properties.
            "mullion.current.database",
            "mullion.required.columns",
            "hive.serialization.decode.binary.as.base64",
            // Flink's, which are only passed on or read from a cluster.
            "execution.checkpointing.storage",
            "execution.target",
            // Read only to be refused.
            "spark.archives",
            "hive.metastore.sasl.enabled",
            "hive.metastore.use.SSL",
            "hive.metastore.thrift.framed.transport.enabled",
            "hive.metastore.thrift.compact.protocol.enabled");

    /** For each key, the text of the source files that have it. */
    private static final Map<String, String> SOURCES = new TreeMap<>();

    private static final List<Listed> LISTED = new ArrayList<>();

    private record Listed(String key, String usual) {}

    @BeforeAll
    static void read() throws IOException {
        try (Stream<Path> files = Files.walk(Page.ROOT)) {
            for (Path file : files.filter(SettingsTest::isProduct).toList()) {
                String source = Files.readString(file);
                KEY.matcher(source).results().forEach(key -> SOURCES.merge(key.group(1), source, String::concat));
            }
        }
        SOURCES.keySet().removeAll(NO_SETTINGS);
        Files.readAllLines(Page.ROOT.resolve("docs/settings.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.split(" ?\\| "))
                .forEach(cells -> Stream.of(cells[1].replace("`", "").split(", "))
                        .filter(key -> !key.endsWith("*"))
                        .forEach(key -> LISTED.add(new Listed(key, cells[2]))));
    }

    @Test
    void thePageHasEachSettingOnce() {
        List<String> keys = LISTED.stream().map(Listed::key).toList();
        assertThat(keys).doesNotHaveDuplicates();
        assertThat(SOURCES.keySet().stream().filter(key -> !keys.contains(key)))
                .as("settings that docs/settings.md lacks")
                .isEmpty();
        assertThat(keys.stream().filter(key -> !SOURCES.containsKey(key)))
                .as("settings that the code lacks")
                .isEmpty();
    }

    @Test
    void settingAKeyToItsDefaultChangesNothing() throws ReflectiveOperationException {
        for (Listed setting : withValues()) {
            Settings changed = Settings.DEFAULTS.with(setting.key(), setting.usual());
            for (Method reader : Settings.class.getDeclaredMethods()) {
                if (isReader(reader)) {
                    assertThat(reader.invoke(changed))
                            .as("%s with %s", reader.getName(), setting)
                            .isEqualTo(reader.invoke(Settings.DEFAULTS));
                }
            }
        }
    }

    /** Modules read their own keys, out of this test's reach. A flag's default is seldom written out there. */
    @Test
    void aDefaultStandsInTheSourceThatHasItsKey() {
        for (Listed setting : withValues()) {
            String source = SOURCES.getOrDefault(setting.key(), "").replaceAll("(?<=\\d)_", "");
            String value = setting.usual().split(" ")[0];
            if (!source.contains("record Settings(") && !value.matches("true|false")) {
                assertThat(Pattern.compile("(?i)[\"( ]" + value + "[\"),;]")
                                .matcher(source)
                                .find())
                        .as("%s", setting)
                        .isTrue();
            }
        }
    }

    /** Those whose default is a value, and not a description. */
    private static List<Listed> withValues() {
        return LISTED.stream()
                .filter(setting -> setting.usual().matches("`[^`]+`"))
                .map(setting -> new Listed(setting.key(), setting.usual().replace("`", "")))
                .toList();
    }

    private static boolean isReader(Method method) {
        return method.getModifiers() == Modifier.PUBLIC
                && method.getParameterCount() == 0
                && !Set.of(Settings.class, Map.class).contains(method.getReturnType());
    }

    private static boolean isProduct(Path file) {
        String name = Page.ROOT.relativize(file).toString();
        return name.matches("(?!benchmarks|flink-cluster|kafka-broker).*/src/main/java/.*\\.java");
    }
}
