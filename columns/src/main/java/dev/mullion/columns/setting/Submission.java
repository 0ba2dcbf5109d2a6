package dev.mullion.columns.setting;

import dev.mullion.columns.error.Notices;
import java.util.HashMap;
import java.util.Map;

/** The settings that {@code mullion submit} gives a Java program. Its sessions and streams start from them. */
public final class Submission implements AutoCloseable {
    private static volatile Settings submitted = Settings.DEFAULTS;

    private Submission() {}

    /** Applies to the whole process, until it is closed. */
    public static Submission open(Settings settings) {
        submitted = settings;
        return new Submission();
    }

    /** The program's own settings, and the submitted ones for the other keys. */
    public static Settings beneath(Settings own) {
        Map<String, String> all = new HashMap<>(submitted.values());
        all.putAll(own.values());
        return new Settings(all);
    }

    /** A submitted master wins, so that a program that says "local" can go to a cluster unchanged. */
    public static boolean overrules(String master) {
        String given = submitted.values().get(Settings.MASTER);
        if (given != null && !given.equals(master)) {
            Notices.tell("The master is %s, as submitted, and not the program's %s.", given, master);
        }
        return given != null;
    }

    @Override
    public void close() {
        submitted = Settings.DEFAULTS;
    }
}
