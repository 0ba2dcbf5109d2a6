package dev.mullion.driver;

import dev.mullion.Session;
import dev.mullion.columns.setting.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Lets the connections that have the same settings share an engine, so that a pool of them has one memory budget. */
final class Engines {
    private record Engine(Session first, Set<Session> users) {}

    private final Map<Map<String, String>, Engine> open = new HashMap<>();

    synchronized Session open(Map<String, String> settings) {
        Engine engine = open.computeIfAbsent(settings, Engines::start);
        Session session = engine.first().newSession();
        engine.users().add(session);
        return session;
    }

    private static Engine start(Map<String, String> settings) {
        Session.Builder builder = Session.builder();
        Optional.ofNullable(settings.get(Settings.MASTER)).ifPresent(builder::master);
        return new Engine(builder.config(settings).create(), new HashSet<>());
    }

    /** The last session of an engine ends its threads. */
    synchronized void close(Map<String, String> settings, Session session) {
        Engine engine = open.get(settings);
        if (engine != null && engine.users().remove(session)) {
            session.close();
            if (engine.users().isEmpty()) {
                open.remove(settings);
                engine.first().close();
            }
        }
    }
}
