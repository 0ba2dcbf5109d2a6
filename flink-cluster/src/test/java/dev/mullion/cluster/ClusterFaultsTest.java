package dev.mullion.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataTypes;
import dev.mullion.Session;
import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("servers")
@Timeout(120)
class ClusterFaultsTest {
    private static final String QUERY = "SELECT sum(id) FROM range(10)";

    @Test
    void aClusterThatIsNotThere() throws IOException {
        // A port that is taken, and at which nothing listens.
        try (Socket taken = new Socket();
                Session session = Session.builder().create()) {
            taken.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String master = "flink://127.0.0.1:" + taken.getLocalPort();
            session.conf().set(Settings.MASTER, master);
            assertThat(Sessions.rows(session, "SELECT 1 + 1")).containsExactly("2");
            assertThat(Sessions.outcome(session, QUERY).getFirst())
                    .startsWith("[CLUSTER_UNREACHABLE] No Flink cluster answers at " + master + ": Connection refused");
        }
    }

    @Test
    void tooFewSlots() {
        try (Session session = Sessions.onCluster()
                .config("spark.executor.instances", 3)
                .config("spark.executor.cores", 2)
                .create()) {
            assertThat(Sessions.outcome(session, QUERY).getFirst())
                    .startsWith("[CLUSTER_TOO_FEW_SLOTS]")
                    .contains("has 4 task slots, and the job needs 6");
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "java17", matches = ".+", disabledReason = "-Djava17 names no JDK 17")
    void aJavaThatIsTooOld() throws IOException, InterruptedException {
        try (LocalCluster old = LocalCluster.start(
                        LocalCluster.Spec.FOR_TESTS.withJava(Path.of(System.getProperty("java17"))));
                Session session = Session.builder().master(old.master()).create()) {
            assertThat(Sessions.outcome(session, QUERY).getFirst())
                    .startsWith("[CLUSTER_JAVA_VERSION]")
                    .contains("runs on Java 17, and Mullion needs Java 21");
        }
    }

    @Test
    void aLambdaThatCannotBeSerialized() {
        try (Session session = Sessions.onCluster().create()) {
            Thread captured = Thread.currentThread();
            session.udf().register("named", (Long id) -> captured.getName() + id, DataTypes.StringType);
            assertThat(Sessions.outcome(session, "SELECT named(id) FROM range(3)")
                            .getFirst())
                    .startsWith("[TASK_NOT_SERIALIZABLE]")
                    .contains("java.lang.Thread");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "yarn, yarn-session.sh",
        "k8s://https://example.invalid, kubernetes-session.sh",
        "flink://:1, flink://host:port"
    })
    void anotherMasterIsExplained(String master, String advice) {
        assertThatThrownBy(() -> Session.builder().master(master)).hasMessageContaining(advice);
    }

    @Test
    void anInterruptCancelsTheJob() throws InterruptedException {
        try (Session session = Sessions.onCluster().appName("endless").create()) {
            List<String> outcome = new CopyOnWriteArrayList<>();
            Thread query = Thread.ofPlatform()
                    .start(() -> outcome.addAll(Sessions.outcome(session, "SELECT sum(hash(id)) FROM range(1e15)")));
            while (query.isAlive()
                    && !(Sessions.latestJob().path("name").asText().equals("endless")
                            && Sessions.latestJob()
                                    .at("/vertices/0/status")
                                    .asText()
                                    .equals("RUNNING"))) {
                Thread.sleep(50);
            }
            query.interrupt();
            query.join();
            assertThat(outcome.getFirst()).startsWith("[OPERATION_CANCELED]");
            assertThat(Sessions.status(Sessions.latestJob().get("jid").asText()))
                    .isEqualTo("CANCELED");
        }
    }

    @Test
    void aFailedWriteLeavesNothing(@TempDir Path folder) {
        try (Session session = Sessions.onCluster().create()) {
            assertThatThrownBy(() -> session.sql("SELECT 1 div (id - 90000) AS v FROM range(0, 100000, 1, 4)")
                            .write()
                            .parquet(folder.resolve("table").toString()))
                    .hasMessageStartingWith("[DIVIDE_BY_ZERO]");
            assertThat(folder).isEmptyDirectory();
        }
    }
}
