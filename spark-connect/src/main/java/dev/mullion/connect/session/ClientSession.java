package dev.mullion.connect.session;

import com.google.common.cache.Cache;
import dev.mullion.FrontEnd;
import dev.mullion.Session;
import dev.mullion.python.worker.WorkerPool;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client's session. Its settings, views, functions and uploads are its own. */
public final class ClientSession implements AutoCloseable {
    private static final int REMEMBERED_ERRORS = 20;
    private static final int REMEMBERED_TABLES = 10_000;
    private static final long MOST_UPLOADED_BYTES = 16L << 30;

    private final String id;
    private final Supplier<String> url;
    private final String serverSideId = UUID.randomUUID().toString();
    private final Session session;
    private final BuiltSteps steps;
    private final Operations operations = new Operations();
    private final Artifacts artifacts = new Artifacts(MOST_UPLOADED_BYTES);
    private final HeldFrames held = new HeldFrames();
    private final StreamRuns queries = new StreamRuns();
    private final Cache<String, String> createdTables =
            Recent.atMost(REMEMBERED_TABLES).build();
    private final Cache<String, String> errors =
            Recent.atMost(REMEMBERED_ERRORS).build();
    private final AtomicBoolean isListening = new AtomicBoolean();
    private volatile long lastUsed = System.nanoTime();

    ClientSession(String id, Session session, BuiltSteps steps, Supplier<String> url) {
        this.steps = steps;
        this.url = url;
        this.id = id;
        this.session = session;
    }

    /** The name that the client gave it. */
    public String id() {
        return id;
    }

    /** Tells it from a session of the same name that the server had earlier. */
    public String serverSideId() {
        return serverSideId;
    }

    /** By which another process on this machine joins the session. It holds a secret. */
    public String url() {
        return url.get();
    }

    public Session session() {
        return session;
    }

    public BuiltSteps steps() {
        return steps;
    }

    public Operations operations() {
        return operations;
    }

    public Artifacts artifacts() {
        return artifacts;
    }

    /** The full name of the table that a call has made. {@code create} makes it the first time, and gives that name. */
    public String createOnce(String call, Supplier<String> create) {
        String known = createdTables.getIfPresent(call);
        String name = known == null ? create.get() : known;
        createdTables.put(call, name);
        return name;
    }

    public HeldFrames held() {
        return held;
    }

    /** Whether the client wants the events of its streaming queries. */
    public AtomicBoolean isListening() {
        return isListening;
    }

    public StreamRuns queries() {
        return queries;
    }

    /** Keeps a long message for the client to fetch, and gives its id. */
    public String keepError(String message) {
        String errorId = UUID.randomUUID().toString();
        errors.put(errorId, message);
        return errorId;
    }

    public @Nullable String error(String errorId) {
        return errors.getIfPresent(errorId);
    }

    public void touch() {
        lastUsed = System.nanoTime();
    }

    boolean isIdleFor(Duration time) {
        if (!operations.isEmpty() || !session.streams().active().isEmpty()) {
            touch();
        }
        return System.nanoTime() - lastUsed > time.toNanos();
    }

    @Override
    public void close() {
        operations.close();
        try (artifacts;
                session) {
            steps.close();
        } finally {
            held.clear(FrontEnd.state(session).views().hasShared());
            WorkerPool.SHARED.end(serverSideId);
        }
    }
}
