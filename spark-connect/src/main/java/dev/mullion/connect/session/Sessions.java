package dev.mullion.connect.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.FrontEnd;
import dev.mullion.Session;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.connect.value.Refusals;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/** The server's sessions. One begins with the first request that names it, and ends when it is released or has been idle. */
public final class Sessions implements AutoCloseable {
    private static final int REMEMBERED = 10_000;

    private record Key(String user, String id) {}

    private final Session first;
    private final int most;
    private final Supplier<String> url;
    private final AtomicLong sharedChanges = new AtomicLong();
    private final Map<Key, ClientSession> open = new HashMap<>();
    private final Recent<Key, Boolean> closed = new Recent<>(REMEMBERED);

    /**
     * @param first the session whose threads, memory and catalog all others share
     * @param url gives the URL by which a process of this machine reaches the server
     */
    public Sessions(Session first, int most, Supplier<String> url) {
        this.url = url;
        this.first = first;
        this.most = most;
    }

    /** Finds or begins a session. {@code knownAs} is the server's own id for it, or empty if the client has seen none. */
    public synchronized ClientSession open(String user, String id, String knownAs) {
        Key key = new Key(user, id);
        ClientSession session = open.get(key);
        if (session == null && closed.get(key) != null) {
            throw Refusals.INVALID_HANDLE
                    .sub("SESSION_CLOSED")
                    .error("The session was stopped, or was idle for too long.")
                    .hint("Start a new one.");
        }
        if (!knownAs.isEmpty() && (session == null || !session.serverSideId().equals(knownAs))) {
            throw Refusals.INVALID_HANDLE
                    .sub("SESSION_CHANGED")
                    .error("The server has been restarted, and no longer has this session.")
                    .hint("Start a new one.");
        }
        if (session == null) {
            session = create(key);
        }
        session.touch();
        return session;
    }

    private ClientSession create(Key key) {
        if (!key.id().matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
            throw Refusals.INVALID_HANDLE.sub("FORMAT").error("A session's id must be a UUID.");
        }
        if (open.size() >= most) {
            throw Condition.LIMIT_EXCEEDED
                    .error("The server has %d sessions already.", most)
                    .hint("Stop one first.");
        }
        ClientSession session = new ClientSession(
                key.id(),
                FrontEnd.newSession(first, Map.of(Settings.ANSI, "true")),
                new BuiltSteps(sharedChanges),
                () -> url.get() + ";session_id=" + key.id() + ";user_id="
                        + URLEncoder.encode(key.user(), UTF_8).replace("+", "%20"));
        open.put(key, session);
        return session;
    }

    public synchronized Optional<ClientSession> find(String user, String id) {
        return Optional.ofNullable(open.get(new Key(user, id)));
    }

    public void release(String user, String id, boolean mayReturn) {
        remove((key, session) -> key.equals(new Key(user, id)), mayReturn).forEach(ClientSession::close);
    }

    public void releaseIdle(Duration time) {
        remove((key, session) -> session.isIdleFor(time), false).forEach(ClientSession::close);
    }

    /** Closing waits for streaming queries, so the callers do that outside the lock. */
    private synchronized List<ClientSession> remove(BiPredicate<Key, ClientSession> test, boolean mayReturn) {
        List<ClientSession> removed = new ArrayList<>();
        Map.copyOf(open).forEach((key, session) -> {
            if (test.test(key, session)) {
                open.remove(key);
                removed.add(session);
                if (!mayReturn) {
                    closed.put(key, true);
                }
            }
        });
        return removed;
    }

    @Override
    public void close() {
        remove((key, session) -> true, false).forEach(ClientSession::close);
    }
}
