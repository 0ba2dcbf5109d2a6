package dev.mullion.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.mullion.Session;
import io.grpc.InsecureChannelCredentials;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.apache.spark.connect.proto.ArtifactStatusesRequest;
import org.apache.spark.connect.proto.Relation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardsTest {
    private final Session session = Session.builder().create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aTokenAdmitsOnlyThoseWhoBringIt() {
        try (ConnectServer server = ConnectServer.start(session, ServerOptions.onLoopback(0, "secret"));
                Client right = new Client(server, InsecureChannelCredentials.create(), "secret");
                Client wrong = new Client(server, InsecureChannelCredentials.create(), "secreT");
                Client without = new Client(server)) {
            assertThat(right.run("SELECT 1")).containsExactly(1);
            for (Client refused : List.of(wrong, without)) {
                assertThat(Client.failure(() -> refused.run("SELECT 1"))
                                .getStatus()
                                .getCode())
                        .isEqualTo(Status.Code.UNAUTHENTICATED);
            }
        }
    }

    @Test
    void optionsForAnAddressBeyondLoopbackNeedAToken() throws IOException {
        InetAddress any = InetAddress.getByAddress(new byte[4]);
        assertThatThrownBy(() -> new ServerOptions(any, 0, null, null, ServerOptions.USUAL_IDLE_TIME))
                .hasMessageContaining("needs a token");
        assertThatThrownBy(() -> ServerOptions.onLoopback(0, " ")).hasMessageContaining("empty");
        assertThat(ServerOptions.onLoopback(1, "secret").toString()).doesNotContain("secret");
    }

    @Test
    void speaksOnlyTlsWithACertificate(@TempDir Path folder) throws Exception {
        ServerOptions.Tls tls = selfSigned(folder);
        ServerOptions options =
                new ServerOptions(InetAddress.getLoopbackAddress(), 0, null, tls, ServerOptions.USUAL_IDLE_TIME);
        try (ConnectServer server = ConnectServer.start(session, options);
                Client trusting = new Client(
                        server,
                        TlsChannelCredentials.newBuilder()
                                .trustManager(tls.certificateChain().toFile())
                                .build(),
                        null);
                Client plain = new Client(server)) {
            assertThat(trusting.run("SELECT 1")).containsExactly(1);
            assertThat(Client.failure(() -> plain.run("SELECT 1")).getStatus().getCode())
                    .isEqualTo(Status.Code.UNAVAILABLE);
        }
    }

    private static ServerOptions.Tls selfSigned(Path folder) throws Exception {
        Path store = folder.resolve("keys.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process process = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "unused",
                        "-keystore",
                        store.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(process.waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "unused".toCharArray());
        return new ServerOptions.Tls(
                pem(
                        folder.resolve("cert.pem"),
                        "CERTIFICATE",
                        keys.getCertificate("server").getEncoded()),
                pem(
                        folder.resolve("key.pem"),
                        "PRIVATE KEY",
                        keys.getKey("server", "unused".toCharArray()).getEncoded()));
    }

    private static Path pem(Path file, String label, byte[] bytes) throws IOException {
        return Files.writeString(
                file,
                "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END "
                        + label + "-----\n");
    }

    @Test
    void aPortInUseIsNamed() {
        try (ConnectServer server = ConnectServer.start(session, ServerOptions.onLoopback(0, null))) {
            assertThatThrownBy(() -> ConnectServer.start(session, ServerOptions.onLoopback(server.port(), null)))
                    .hasMessageContaining("SERVER_NOT_STARTED")
                    .hasMessageContaining(":" + server.port());
        }
    }

    @Test
    void anIdleSessionEnds() throws InterruptedException {
        ServerOptions options =
                new ServerOptions(InetAddress.getLoopbackAddress(), 0, null, null, Duration.ofMillis(40));
        try (ConnectServer server = ConnectServer.start(session, options);
                Client client = new Client(server)) {
            for (int attempt = 0; attempt < 50 && Client.failure(() -> client.run("SELECT 1")) == null; attempt++) {
                Thread.sleep(200);
            }
            assertThat(Client.condition(() -> client.run("SELECT 1"))).isEqualTo("INVALID_HANDLE.SESSION_CLOSED");
        }
    }

    @Test
    void refusesWhatIsTooLargeOrLeavesItsFolder() {
        try (ConnectServer server = ConnectServer.start(session, ServerOptions.onLoopback(0, null));
                Client client = new Client(server)) {
            Relation.Builder huge = Relation.newBuilder();
            huge.getLocalRelationBuilder().setData(ByteString.copyFrom(new byte[129 << 20]));
            assertThat(Client.failure(() -> client.run(client.request(huge.build())))
                            .getStatus()
                            .getCode())
                    .isEqualTo(Status.Code.RESOURCE_EXHAUSTED);
            for (String name : List.of("files/../../x", "/etc/x", "../x", "files/")) {
                ArtifactStatusesRequest request = ArtifactStatusesRequest.newBuilder()
                        .setSessionId(client.id)
                        .addNames(name)
                        .build();
                assertThat(Client.condition(() -> client.stub.artifactStatus(request)))
                        .isEqualTo("INVALID_ARTIFACT_PATH");
            }
            assertThat(client.run("SELECT 1")).containsExactly(1);
        }
    }
}
