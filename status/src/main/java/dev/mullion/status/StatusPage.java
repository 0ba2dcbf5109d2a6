package dev.mullion.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mullion.columns.error.Condition;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shows the jobs of this process in a browser, and at {@code /metrics} to Prometheus. It listens on loopback only. */
public final class StatusPage implements AutoCloseable {
    private static final int USUAL_PORT = 4040;
    private static final int PORTS_TO_TRY = 16;
    private static final Condition NO_PORT = new Condition("CANNOT_BIND_PORT", "58030");
    private static final Pattern JOB_PATH = Pattern.compile("/jobs/(\\d{1,18})");
    private static final Pattern OWN_HOST = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");
    private static final String HTML = "text/html";
    private static final String TEXT = "text/plain";

    private record Answer(int status, String type, String body) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final History history = new History();

    private StatusPage(HttpServer server) {
        this.server = server;
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        // The server's own thread is a daemon if its starter is one, and then keeps no program from ending.
        CompletableFuture.runAsync(server::start, threads).join();
    }

    /** On port 4040, or on the next one that is free. */
    public static StatusPage start() {
        return start(USUAL_PORT, USUAL_PORT + PORTS_TO_TRY - 1);
    }

    /** On that port, or with 0 on any free one. */
    public static StatusPage start(int port) {
        return start(port, port);
    }

    private static StatusPage start(int first, int last) {
        for (int port = first; ; port++) {
            try {
                return new StatusPage(
                        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0));
            } catch (IOException | IllegalArgumentException refused) {
                if (port == last) {
                    throw NO_PORT.error("The status page cannot listen on port %d: %s.", port, refused.getMessage())
                            .hint("Name another port, or 0 for any free one.");
                }
            }
        }
    }

    public URI address() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/");
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = answer(exchange);
            byte[] body = answer.body.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", answer.type + "; charset=utf-8");
            exchange.getResponseHeaders()
                    .set("Content-Security-Policy", "default-src 'none'; style-src 'self'; frame-ancestors 'none'");
            exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
            exchange.getResponseHeaders().set("Cache-Control", "no-store");
            boolean isHead = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(answer.status, isHead ? -1 : body.length);
            if (!isHead) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Answer answer(HttpExchange exchange) throws IOException {
        // A web site can point its own name at loopback, and must not get to read the page through it.
        if (!OWN_HOST.matcher(String.valueOf(exchange.getRequestHeaders().getFirst("Host")))
                .matches()) {
            return new Answer(403, TEXT, "Ask for this page as localhost.\n");
        }
        String path = exchange.getRequestURI().getPath();
        boolean isPaused = "paused".equals(exchange.getRequestURI().getQuery());
        Matcher job = JOB_PATH.matcher(path);
        if (job.matches()) {
            return history.find(Long.parseLong(job.group(1)))
                    .map(record -> new Answer(200, HTML, JobPage.of(record, isPaused)))
                    .orElse(new Answer(404, TEXT, "This job is not among the recent ones.\n"));
        }
        return switch (path) {
            case "/" -> new Answer(200, HTML, JobList.of(history.jobs(), isPaused));
            case "/metrics" -> new Answer(200, TEXT + "; version=0.0.4", Metrics.of(history));
            case "/style.css" -> new Answer(200, "text/css", styles());
            default -> new Answer(404, TEXT, "There is no such page.\n");
        };
    }

    private static String styles() throws IOException {
        try (InputStream file = Objects.requireNonNull(StatusPage.class.getResourceAsStream("style.css"))) {
            return new String(file.readAllBytes(), UTF_8);
        }
    }

    @Override
    public void close() {
        history.close();
        server.stop(0);
        threads.shutdownNow();
    }
}
