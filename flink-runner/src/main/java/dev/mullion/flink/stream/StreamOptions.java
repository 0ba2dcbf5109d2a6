package dev.mullion.flink.stream;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.flink.client.FlinkOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.core.execution.CheckpointingMode;

/** Flink's options for a stream: the user's, with our defaults, and with those fixed that our stages depend on. */
final class StreamOptions {
    /** Flink waits 100 ms for a buffer to fill, and ours get whole batches. */
    private static final Duration USUAL_BUFFER_TIMEOUT = Duration.ofMillis(10);

    private static final List<String> PLACES =
            List.of(Settings.CHECKPOINT_FOLDER, Settings.SAVEPOINT_FOLDER, Settings.RECOVERY_PATH);

    private StreamOptions() {}

    static Configuration of(Settings settings) {
        Configuration options = new Configuration();
        options.set(ExecutionOptions.BUFFER_TIMEOUT, USUAL_BUFFER_TIMEOUT);
        options.set(
                CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
        options.addAll(FlinkOptions.ofJob(settings));
        for (String key : PLACES) {
            options.removeKey(key);
            place(settings, key).ifPresent(uri -> options.setString(key, uri));
        }
        if (PLACES.stream().anyMatch(options::containsKey)
                || options.contains(CheckpointingOptions.CHECKPOINTING_INTERVAL)) {
            options.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, settings.checkpointInterval());
        }
        Configuration fixed = fixed();
        fixed.toMap().forEach((key, value) -> {
            if (!options.getString(key, value).strip().replace('-', '_').equalsIgnoreCase(value.replace('-', '_'))) {
                throw Condition.UNSUPPORTED_FEATURE.error("On Flink, a stream needs %s to be %s.", key, value);
            }
        });
        options.addAll(fixed);
        return options;
    }

    /** A path without a scheme is one of the client's machine. */
    static Optional<String> place(Settings settings, String key) {
        return Optional.ofNullable(settings.values().get(key))
                .filter(path -> !path.isBlank())
                .map(path -> path.matches("\\p{Alpha}[\\w+.-]+:.*")
                        ? path
                        : "file://" + Path.of(path).toAbsolutePath().normalize());
    }

    /** Without checkpoints, a restart would give all rows again. */
    static Configuration withoutRestarts() {
        return new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "none");
    }

    private static Configuration fixed() {
        return new Configuration()
                .set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE)
                .set(CheckpointingOptions.ENABLE_UNALIGNED, false)
                .set(CheckpointingOptions.MAX_CONCURRENT_CHECKPOINTS, 1)
                .set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, true)
                .set(PipelineOptions.OPERATOR_CHAINING, true)
                .set(PipelineOptions.MAX_PARALLELISM, KeyGroups.COUNT)
                .set(StateBackendOptions.STATE_BACKEND, "hashmap");
    }
}
