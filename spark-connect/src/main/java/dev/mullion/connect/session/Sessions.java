package dev.mullion.connect.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import dev.mullion.FrontEnd;
import dev.mullion.Session;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Notices;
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
    private final Cache<Key, Boolean> closed = Recent.atMost(REMEMBERED).build();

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
    public ClientSession open(String user, String id, String knownAs) {
        return open(new Key(user, id), knownAs, knownAs.isEmpty());
    }

    /** As {@link #open}, for a call that goes on with earlier work. A new session would not know what that has done. */
    public ClientSession resume(String user, String id, String knownAs) {
        return open(new Key(user, id), knownAs, false);
    }

    private synchronized ClientSession open(Key key, String knownAs, boolean mayBegin) {
        ClientSession session = open.get(key);
        if (session == null && closed.getIfPresent(key) != null) {
            throw Refusals.INVALID_HANDLE
                    .sub("SESSION_CLOSED")
                    .error("The session was stopped, or was idle for too long.")
                    .hint("Start a new one.");
        }
        if (session == null
                ? !mayBegin
                : !knownAs.isEmpty() && !session.serverSideId().equals(knownAs)) {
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
        Refusals.requireUuid("A session", key.id());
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

    /** Ends the idle sessions, and frees what the others no longer need. */
    public void tidy(Duration idleTime) {
        remove((key, session) -> session.isIdleFor(idleTime), false).forEach(Sessions::closeAside);
        all().forEach(session -> session.queries().tidy());
    }

    private synchronized List<ClientSession> all() {
        return List.copyOf(open.values());
    }

    /** No client waits for this, and a failure must not keep other sessions open. */
    private static void closeAside(ClientSession session) {
        try {
            session.close();
        } catch (RuntimeException failure) {
            Notices.tell("The session %s did not end cleanly: %s", session.id(), failure);
        }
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
        remove((key, session) -> true, false).forEach(Sessions::closeAside);
    }
}
