package dev.mullion.engine.job;

import dev.mullion.columns.memory.MemoryGauge;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The meters of one run. Those of a job that no one watches count for no one. */
public final class Meters {
    /** Operators go by their ids, because a recursive query makes its nodes anew for each level. */
    private final Map<String, Meter> ofOperators = new HashMap<>();

    private final IdentityHashMap<Node, Meter> ofOthers = new IdentityHashMap<>();
    private final MemoryGauge memory = new MemoryGauge(null);
    private final CheckpointMeter checkpoints = new CheckpointMeter();
    private boolean wantsState;

    /** Gives the node a meter that lasts. It is called before the run. */
    public Meter add(Node node) {
        return node instanceof Node.Apply step
                ? ofOperators.computeIfAbsent(step.id(), id -> new Meter(memory))
                : ofOthers.computeIfAbsent(node, same -> new Meter(memory));
    }

    /** Whether anyone reads the node's meter. */
    public boolean has(Node node) {
        return find(node) != null;
    }

    public Meter of(Node node) {
        Meter meter = find(node);
        return meter == null ? Meter.unread() : meter;
    }

    private @Nullable Meter find(Node node) {
        return node instanceof Node.Apply step ? ofOperators.get(step.id()) : ofOthers.get(node);
    }

    public MemoryGauge memory() {
        return memory;
    }

    public CheckpointMeter checkpoints() {
        return checkpoints;
    }

    /** Has a stream measure its state now and then even without checkpoints. It is called before the run. */
    public void wantState() {
        wantsState = true;
    }

    public boolean wantsState() {
        return wantsState;
    }
}
