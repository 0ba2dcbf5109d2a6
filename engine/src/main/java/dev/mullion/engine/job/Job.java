package dev.mullion.engine.job;

import dev.mullion.columns.setting.Settings;
import java.io.Serializable;
import java.util.IdentityHashMap;
import java.util.concurrent.TimeUnit;

/**
 * All that a runner needs to compute a query. The rows of {@code root}, in order, are the result. A job that only writes
 * has its sinks, which give no rows, under one {@link Node.Concat}.
 *
 * @param updates whether rows can be withdrawn again. Then each has one more column, true to add it and false to withdraw it.
 * @param meanings what sources read and steps compute, as far as their state depends on it
 */
public record Job(Node root, Settings settings, boolean updates, IdentityHashMap<Node, String> meanings, Labels labels)
        implements Serializable {
    public Job(Node root, Settings settings, boolean updates) {
        this(
                root,
                settings,
                updates,
                new IdentityHashMap<>(),
                new Labels(new IdentityHashMap<>(), TimeUnit.MICROSECONDS));
    }

    public String meaning(Node node) {
        return meanings.getOrDefault(node, "");
    }
}
