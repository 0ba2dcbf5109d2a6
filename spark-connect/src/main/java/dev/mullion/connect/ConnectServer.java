package dev.mullion.connect;

import dev.mullion.Session;
import dev.mullion.columns.error.Condition;
import dev.mullion.connect.session.Sessions;
import dev.mullion.engine.local.LocalRunner;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCredentials;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.jspecify.annotations.Nullable;

/** A Spark Connect server. Each client gets a {@link Session#newSession} of the session that it is started with. */
public final class ConnectServer implements AutoCloseable {
    /** As in Spark, and as much as its clients send. */
    private static final int MOST_MESSAGE_BYTES = 128 << 20;

    /** The most that gRPC would tune it to. Tuning costs a ping for each small message. */
    private static final int WINDOW_BYTES = 8 << 20;

    private static final int MOST_SESSIONS = 1000;
    private static final int MOST_CALLS_PER_CONNECTION = 256;

    private static final int SECONDS_TO_STOP = 5;

    /** Pings keep a firewall from dropping the connection of a long query, and find a client whose machine is gone. */
    private static final int MINUTES_TO_PING = 1;

    private static final int MINUTES_TO_ANSWER = 10;
    /** It warns with a stack trace whenever a client goes away in mid-call. A logger's level lasts while it is held. */
    private static final Logger TRANSPORT_LOG = Logger.getLogger("io.grpc.netty");

    /** Reading and building a plan recurse through its steps, as running it does. */
    private final ExecutorService threads = Executors.newCachedThreadPool(
            LocalRunner.threads("mullion-connect-").factory());

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("mullion-idle-sessions").daemon().factory());
    final Sessions sessions;
    private final Server server;
    private final String workersToken = UUID.randomUUID().toString();
    private @Nullable Server forWorkers;

    private ConnectServer(Session session, ServerOptions options) throws IOException {
        if (TRANSPORT_LOG.getLevel() == null) {
            TRANSPORT_LOG.setLevel(Level.SEVERE);
        }
        sessions = new Sessions(session, MOST_SESSIONS, this::workersUrl);
        server = listen(
                new InetSocketAddress(options.address(), options.port()), credentials(options.tls()), options.token());
        long period = Math.clamp(options.idleTime().toMillis() / 4, 1, 30_000);
        timer.scheduleWithFixedDelay(() -> sessions.tidy(options.idleTime()), period, period, TimeUnit.MILLISECONDS)
                .isDone();
    }

    private Server listen(InetSocketAddress address, ServerCredentials credentials, @Nullable String token)
            throws IOException {
        NettyServerBuilder builder = NettyServerBuilder.forAddress(address, credentials)
                .directExecutor()
                .callExecutor(this::executorOf)
                .flowControlWindow(WINDOW_BYTES)
                .keepAliveTime(MINUTES_TO_PING, TimeUnit.MINUTES)
                .keepAliveTimeout(MINUTES_TO_ANSWER, TimeUnit.MINUTES)
                .maxInboundMessageSize(MOST_MESSAGE_BYTES)
                .maxConcurrentCallsPerConnection(MOST_CALLS_PER_CONNECTION)
                .addService(Methods.of(new ConnectService(sessions, threads)));
        if (token != null) {
            builder.intercept(new TokenCheck(token));
        }
        return builder.build().start();
    }

    /** Half of a client's calls only release messages, which is less work than waking a thread. */
    private <Q, R> @Nullable Executor executorOf(ServerCall<Q, R> call, Metadata unused) {
        String releasing = SparkConnectServiceGrpc.getReleaseExecuteMethod().getFullMethodName();
        return call.getMethodDescriptor().getFullMethodName().equals(releasing) ? null : threads;
    }

    /** The workers of {@code foreachBatch} get a port on loopback, since they may not be able to verify the server's certificate. */
    private synchronized String workersUrl() {
        try {
            if (forWorkers == null) {
                InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
                forWorkers = listen(loopback, InsecureServerCredentials.create(), workersToken);
            }
            return "sc://localhost:" + forWorkers.getPort() + "/;token=" + workersToken;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void closeToWorkers() {
        if (forWorkers != null) {
            forWorkers.shutdownNow();
        }
    }

    /** Starts to listen. The session stays the caller's to close, after the server. */
    public static ConnectServer start(Session session, ServerOptions options) {
        try {
            return new ConnectServer(session, options);
        } catch (IOException | IllegalArgumentException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new Condition("SERVER_NOT_STARTED", "08004")
                    .error("The server cannot listen on %s: %s", options, cause.getMessage())
                    .causedBy(e);
        }
    }

    private static ServerCredentials credentials(ServerOptions.@Nullable Tls tls) throws IOException {
        return tls == null
                ? InsecureServerCredentials.create()
                : TlsServerCredentials.create(
                        tls.certificateChain().toFile(), tls.privateKey().toFile());
    }

    public int port() {
        return server.getPort();
    }

    /** Stops the running calls and streaming queries, and ends the clients' sessions. */
    @Override
    public void close() {
        server.shutdown();
        timer.shutdownNow();
        sessions.close();
        server.shutdownNow();
        closeToWorkers();
        try {
            server.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS);
            threads.shutdown();
            threads.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
