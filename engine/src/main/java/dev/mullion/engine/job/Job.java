package dev.mullion.engine.job;

import dev.mullion.columns.setting.Settings;
import java.io.Serializable;

/** All that a runner needs to compute a query. The rows of {@code root}, in order, are the result. */
public record Job(Node root, Settings settings) implements Serializable {}
