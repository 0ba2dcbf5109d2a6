package dev.mullion.benchmarks.peer;

import java.util.List;
import org.apache.flink.configuration.Configuration;

/** Flink at its fastest on one machine: objects are reused, state is on the heap and there are no checkpoints. */
final class FlinkSettings {
    private FlinkSettings() {}

    static Configuration withParallelism(String parallelism) {
        Configuration settings = new Configuration();
        settings.setString("parallelism.default", parallelism);
        settings.setString("pipeline.object-reuse", "true");
        settings.setString("state.backend.type", "hashmap");
        for (String key : List.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")) {
            settings.setString(key, "127.0.0.1");
        }
        return settings;
    }
}
