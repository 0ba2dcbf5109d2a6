package dev.mullion.connect.session;

import com.google.protobuf.Message;
import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.connect.value.Refusals;
import dev.mullion.session.Checkpoint;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.spark.connect.proto.CachedRemoteRelation;

/** The DataFrames that a client names by an id: its checkpoints, and the rows that {@code foreachBatch} is given. */
public final class HeldFrames {
    private final Map<String, DataFrame> frames = new HashMap<>();
    private final Map<String, Checkpoint.Rows> checkpoints = new HashMap<>();

    /** The checkpoints that something in the server is built on. Only the garbage collector can tell when that is gone. */
    private final Set<Checkpoint.Rows> builtOn = Collections.newSetFromMap(new WeakHashMap<>());

    /** Gives the id. */
    public synchronized String add(DataFrame frame) {
        String id = UUID.randomUUID().toString();
        frames.put(id, frame);
        return id;
    }

    public String addCheckpoint(DataFrame frame, boolean eager) {
        Checkpoint checkpoint = FrontEnd.state(frame.session()).caches().checkpoint(FrontEnd.query(frame), eager);
        synchronized (this) {
            String id = add(FrontEnd.frame(frame.session(), checkpoint.query()));
            checkpoints.put(id, checkpoint.rows());
            return id;
        }
    }

    public synchronized DataFrame get(String id) {
        DataFrame frame = frames.get(id);
        if (frame == null) {
            throw Refusals.INVALID_PLAN.error("The session no longer holds the DataFrame %s.", id);
        }
        return frame;
    }

    public synchronized boolean hasCheckpointOf(Message plan) {
        return !checkpointsOf(plan).isEmpty();
    }

    /** For a plan that outlasts its request, as a view's does: its checkpoints stay when the client lets go of them. */
    public synchronized void keepFor(Message plan) {
        builtOn.addAll(checkpointsOf(plan));
    }

    private Set<Checkpoint.Rows> checkpointsOf(Message plan) {
        Set<Checkpoint.Rows> found = new HashSet<>();
        if (!checkpoints.isEmpty()) {
            collect(plan, found);
        }
        return found;
    }

    private void collect(Object part, Set<Checkpoint.Rows> found) {
        if (part instanceof CachedRemoteRelation named && checkpoints.containsKey(named.getRelationId())) {
            found.add(checkpoints.get(named.getRelationId()));
        } else if (part instanceof Message message) {
            message.getAllFields().values().forEach(field -> collect(field, found));
        } else if (part instanceof List<?> list) {
            list.forEach(element -> collect(element, found));
        }
    }

    public synchronized void remove(String id) {
        frames.remove(id);
        Checkpoint.Rows rows = checkpoints.remove(id);
        if (rows != null && !builtOn.contains(rows)) {
            rows.discard();
        }
    }

    /** @param isShared whether other sessions may read what this one has built */
    synchronized void clear(boolean isShared) {
        List.copyOf(frames.keySet()).forEach(this::remove);
        if (!isShared) {
            builtOn.forEach(Checkpoint.Rows::discard);
        }
    }
}
