package dev.mullion.engine.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class PluginsTest {
    public interface Greeter {}

    public static final class English implements Greeter {}

    @AfterEach
    void forgetTheFolder() {
        System.clearProperty(Plugins.FOLDER);
    }

    @Test
    void findsAProviderInThePluginsFolderAndPrefersItsClasses(@TempDir Path plugins) throws IOException {
        writeJar(Files.createDirectory(plugins.resolve("greetings")).resolve("english.jar"));
        assertThat(Plugins.load(Greeter.class, "greetings")).isEmpty();
        System.setProperty(Plugins.FOLDER, plugins.toString());

        List<Greeter> found = Plugins.load(Greeter.class, "greetings");

        assertThat(found).hasSize(1);
        Class<?> provider = found.getFirst().getClass();
        assertThat(provider.getName()).isEqualTo(English.class.getName());
        assertThat(provider).isNotSameAs(English.class);
        assertThat(Plugins.load(Greeter.class, "greetings").getFirst().getClass())
                .isSameAs(provider);
        assertThat(Plugins.load(Greeter.class, "absent")).isEmpty();
    }

    private static void writeJar(Path file) throws IOException {
        String provider = English.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file));
                InputStream code = English.class.getResourceAsStream("/" + provider)) {
            jar.putNextEntry(new JarEntry("META-INF/services/" + Greeter.class.getName()));
            jar.write(English.class.getName().getBytes(UTF_8));
            jar.putNextEntry(new JarEntry(provider));
            code.transferTo(jar);
        }
    }
}
