package dev.mullion.engine.job;

import dev.mullion.columns.setting.Settings;
import java.io.Serializable;

/**
 * All that a runner needs to compute a query. The rows of {@code root}, in order, are the result. A job that only writes
 * has its sinks, which give no rows, under one {@link Node.Concat}.
 *
 * @param updates whether rows can be withdrawn again. Then each has one more column, true to add it and false to withdraw it.
 */
public record Job(Node root, Settings settings, boolean updates) implements Serializable {}
