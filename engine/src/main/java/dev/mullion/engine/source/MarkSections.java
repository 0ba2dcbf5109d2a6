package dev.mullion.engine.source;

import java.util.LinkedHashMap;
import java.util.Map;

/** Keeps several marks in one, each under a prefix of its keys and in its own order. */
public final class MarkSections {
    private MarkSections() {}

    public static void put(Map<String, Long> mark, String prefix, Map<?, Long> section) {
        section.forEach((key, value) -> mark.put(prefix + key, value));
    }

    public static Map<String, Long> get(Map<String, Long> mark, String prefix) {
        Map<String, Long> section = new LinkedHashMap<>();
        mark.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                section.put(key.substring(prefix.length()), value);
            }
        });
        return section;
    }
}
