package dev.mullion.connect;

import dev.mullion.columns.error.Condition;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where a server listens, and whom it admits.
 *
 * @param port 0 for any free one
 * @param token what each call must bring. Any address but loopback needs one, since a client can run code.
 * @param idleTime how long a session lasts without a call or a running query
 */
public record ServerOptions(
        InetAddress address,
        int port,
        @Nullable String token,
        @Nullable Tls tls,
        Duration idleTime) {
    public static final int USUAL_PORT = 15002;
    public static final Duration USUAL_IDLE_TIME = Duration.ofHours(1);

    /** Files in PEM form. */
    public record Tls(Path certificateChain, Path privateKey) {}

    public ServerOptions {
        if (token != null && token.isBlank()) {
            throw Condition.INVALID_PARAMETER_VALUE.error("The token is empty.");
        }
        if (token == null && !address.isLoopbackAddress()) {
            throw Condition.INVALID_PARAMETER_VALUE
                    .error("A server on %s needs a token, because its clients can run code.", address.getHostAddress())
                    .hint("Give one with --token-file.");
        }
    }

    public static ServerOptions onLoopback(int port, @Nullable String token) {
        return new ServerOptions(InetAddress.getLoopbackAddress(), port, token, null, USUAL_IDLE_TIME);
    }

    @Override
    public String toString() {
        return address.getHostAddress() + ":" + port;
    }
}
