package dev.mullion.engine.job;

import java.io.Serializable;
import java.util.IdentityHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells people what a job's steps and watermarks mean. A label is worded only when it is read, and stays in this process. */
public final class Labels implements Serializable {
    private static final long serialVersionUID = 1;

    private final transient @Nullable IdentityHashMap<Node, Supplier<String>> byNode;

    private final TimeUnit watermarkUnit;

    public Labels(IdentityHashMap<Node, Supplier<String>> byNode, TimeUnit watermarkUnit) {
        this.byNode = byNode;
        this.watermarkUnit = watermarkUnit;
    }

    public TimeUnit watermarkUnit() {
        return watermarkUnit;
    }

    /** Empty for a step that only helps another. */
    public String of(Node node) {
        Supplier<String> label = byNode == null ? null : byNode.get(node);
        return label == null ? "" : label.get();
    }
}
