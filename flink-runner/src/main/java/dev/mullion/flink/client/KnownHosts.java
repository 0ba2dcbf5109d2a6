package dev.mullion.flink.client;

import dev.mullion.flink.resident.ResidentClasses;
import dev.mullion.flink.resident.ResidentOperators;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers which TaskManagers have this process's {@link ResidentClasses}, and so need no jars. */
final class KnownHosts {
    /** By the classes' key and the TaskManager's id, when a task last started there, or a little earlier. */
    private static final Map<List<String>, Long> LAST_USE = new ConcurrentHashMap<>();

    private KnownHosts() {}

    static boolean haveAll(String key, List<String> taskManagers) {
        LAST_USE.values().removeIf(time -> System.nanoTime() - time > ResidentClasses.STAY.toNanos() * 9 / 10);
        return !taskManagers.isEmpty() && taskManagers.stream().allMatch(id -> LAST_USE.containsKey(List.of(key, id)));
    }

    static void learn(String key, Map<String, Object> accumulators, long jobStart) {
        if (accumulators.get(ResidentOperators.HOSTS) instanceof List<?> hosts) {
            hosts.forEach(id -> LAST_USE.put(List.of(key, String.valueOf(id)), jobStart));
        }
    }

    static void forget(String key) {
        LAST_USE.keySet().removeIf(known -> known.getFirst().equals(key));
    }
}
