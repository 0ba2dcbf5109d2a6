package dev.mullion.connector.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class S3Test extends StoreContract {
    @Override
    String root() {
        return "s3a://" + Servers.BUCKET;
    }

    @Test
    void bothSchemesMeanOneBucket() throws IOException {
        put("a.csv", "n\n1\n");
        assertThat(rows("SELECT * FROM '" + base.replace("s3a:", "s3:") + "/a.csv'"))
                .containsExactly("1");
    }

    @Test
    void aLargeFileIsUploadedAndCopiedInParts() {
        run(
                "SET spark.hadoop.fs.s3a.multipart.size=5M",
                "SET spark.hadoop.fs.s3a.multipart.threshold=5M",
                "INSERT OVERWRITE DIRECTORY '$/t' USING csv SELECT id, repeat('x', 3000) FROM range(4000)");
        assertThat(rows("SELECT count(DISTINCT _c0), max(_metadata.file_size) > 1e7 FROM csv.`$/t`"))
                .containsExactly("4000|true");
    }

    @Test
    void keysBelongToTheirSession() throws IOException {
        put("a.csv", "n\n1\n");
        try (Session other = newSession()) {
            run("SET spark.hadoop.fs.s3a.secret.key=wrong-" + Servers.SECRET_KEY);
            assertThat(rows(other, "SELECT * FROM '$/a.csv'")).containsExactly("1");
            refused("SELECT * FROM '$/a.csv'", "STORAGE_ERROR.ACCESS_DENIED", "secret.key");
            refused("INSERT OVERWRITE DIRECTORY '$/t' USING csv SELECT 1", "STORAGE_ERROR.ACCESS_DENIED");
        }
    }

    @Test
    void faultsAreNamed() throws IOException {
        refused("SELECT * FROM 's3a://absent/a.csv'", "STORAGE_ERROR.NO_SUCH_BUCKET", "s3a://absent");
        refused("INSERT OVERWRITE DIRECTORY 's3a://absent/t' USING csv SELECT 1", "STORAGE_ERROR.NO_SUCH_BUCKET");
        refused("SELECT * FROM 's3a:/lake/a.csv'", "s3a://bucket/folder");
        session.conf().set("spark.hadoop.fs.s3a.secret.key", "");
        refused("SELECT * FROM '$/a.csv'", "STORAGE_ERROR.NO_CREDENTIALS");
        String endpoint = "http://127.0.0.1:" + Servers.closedPort();
        run("SET spark.hadoop.fs.s3a.secret.key=" + Servers.SECRET_KEY, "SET spark.hadoop.fs.s3a.endpoint=" + endpoint);
        refused("SELECT * FROM '$/a.csv'", "STORAGE_ERROR.UNREACHABLE", endpoint);
    }

    @Test
    void keysAreNeverShown() throws IOException {
        put("a.csv", "n\n1\n");
        run("CREATE TABLE t USING csv LOCATION '$/a.csv'");
        for (String statement : List.of(
                "SET",
                "SET spark.hadoop.fs.s3a.secret.key",
                "SET spark.hadoop.fs.s3a.access.key=" + Servers.ACCESS_KEY,
                "EXPLAIN EXTENDED SELECT * FROM t",
                "DESCRIBE EXTENDED t")) {
            assertThat(String.join("\n", rows(statement)))
                    .isNotEmpty()
                    .doesNotContain(Servers.SECRET_KEY, Servers.ACCESS_KEY);
        }
        assertThatThrownBy(() -> session.read().csv("s3a://name:" + Servers.SECRET_KEY + "@lake/a.csv"))
                .hasMessageContaining("spark.hadoop.fs.s3a")
                .hasMessageNotContaining("open");
    }
}
