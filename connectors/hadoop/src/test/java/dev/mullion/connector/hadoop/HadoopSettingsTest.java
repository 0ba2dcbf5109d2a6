package dev.mullion.connector.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopSettingsTest {
    @TempDir
    Path site;

    @Test
    void theSessionOverrulesTheSitesFiles() throws IOException {
        Files.writeString(site.resolve("core-site.xml"), """
                <configuration>
                  <property><name>fs.defaultFS</name><value>hdfs://main</value></property>
                  <property><name>fs.s3a.retry.limit</name><value>9</value></property>
                  <property><name>dfs.replication</name><value>2</value></property>
                </configuration>""");
        Settings session = new Settings(Map.of("spark.hadoop.dfs.replication", "1", "spark.app.name", "x"));
        Map<String, String> all = HadoopSettings.of(session, Map.of("HADOOP_CONF_DIR", site.toString()));
        assertThat(all)
                .isEqualTo(Map.of("fs.defaultFS", "hdfs://main", "fs.s3a.retry.limit", "9", "dfs.replication", "1"));
        assertThat(HadoopSettings.configuration(all).get("fs.s3a.retry.limit")).isEqualTo("9");
        assertThat(HadoopSettings.configuration(Map.of()).get("fs.s3a.retry.limit"))
                .isEqualTo("2");
    }

    @Test
    void keysOfTheEnvironmentAreNotMixedWithTheSessions() {
        Map<String, String> environment = Map.of("AWS_ACCESS_KEY_ID", "a", "AWS_SESSION_TOKEN", "t");
        assertThat(HadoopSettings.of(Settings.DEFAULTS, environment))
                .isEqualTo(Map.of("fs.s3a.access.key", "a", "fs.s3a.session.token", "t"));
        assertThat(HadoopSettings.of(new Settings(Map.of("fs.s3a.access.key", "b")), environment))
                .isEqualTo(Map.of("fs.s3a.access.key", "b"));
    }

    @Test
    void aBrokenFileIsNamed() throws IOException {
        Files.writeString(site.resolve("hdfs-site.xml"), "<configuration><property>");
        assertThatThrownBy(() -> HadoopSettings.of(Settings.DEFAULTS, Map.of("HADOOP_CONF_DIR", site.toString())))
                .hasMessageContaining("hdfs-site.xml cannot be read");
    }
}
