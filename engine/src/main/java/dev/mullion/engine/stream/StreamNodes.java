package dev.mullion.engine.stream;

import dev.mullion.engine.job.Node;
import java.util.IdentityHashMap;

/** Tells which nodes of a job are streams, and looks at each only once. */
public final class StreamNodes {
    private final IdentityHashMap<Node, Boolean> known = new IdentityHashMap<>();

    public boolean contains(Node node) {
        Boolean isStream = known.get(node);
        if (isStream == null) {
            isStream = node instanceof Node.Listen || node.sources().stream().anyMatch(this::contains);
            known.put(node, isStream);
        }
        return isStream;
    }
}
