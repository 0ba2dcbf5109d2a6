package dev.mullion.session.trigger;

import dev.mullion.columns.setting.Settings;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns Spark's ways to name a query's checkpoints into the one setting that its job reads. */
public final class CheckpointLocation {
    private static final String ROOT = "spark.sql.streaming.checkpointLocation";

    private CheckpointLocation() {}

    /** Whether the query has a folder, and will have the same when it is started again. */
    public static boolean isLasting(Settings settings, @Nullable String location, @Nullable String queryName) {
        return location != null
                ? !location.isBlank()
                : settings.values().containsKey(ROOT) && queryName != null && !queryName.isEmpty();
    }

    /** Each query needs a folder of its own, so it does not inherit that of the session's SQL jobs. */
    public static Settings addTo(Settings settings, @Nullable String location, @Nullable String queryName) {
        if (location != null) {
            return settings.with(Settings.CHECKPOINT_FOLDER, location);
        }
        String root = settings.values().get(ROOT);
        if (root == null) {
            return settings.without(Settings.CHECKPOINT_FOLDER);
        }
        // A name stays one step of the path, whatever it holds.
        String own = queryName == null || queryName.isEmpty()
                ? UUID.randomUUID().toString()
                : URLEncoder.encode(queryName, StandardCharsets.UTF_8).replace(".", "%2E");
        return settings.with(Settings.CHECKPOINT_FOLDER, root + "/" + own);
    }
}
