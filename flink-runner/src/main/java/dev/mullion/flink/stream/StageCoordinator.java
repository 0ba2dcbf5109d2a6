package dev.mullion.flink.stream;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.checkpoint.CheckpointCoordinator;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.jspecify.annotations.Nullable;

/**
 * A stage's part in the JobManager. It starts the lanes of a source once all stages are ready, and ends them when the whole job is over.
 * No task ends before that, since Flink drops the state of one that has, and a LIMIT must end an endless source.
 *
 * <p>All the stages are one region, which Flink restarts as a whole, and all their coordinators run on one thread.
 */
final class StageCoordinator implements OperatorCoordinator {
    private static final long NOT_OVER = Long.MAX_VALUE;

    private final Context context;
    private final boolean isSource;
    private final Peers peers;
    private final Map<Integer, SubtaskGateway> gateways = new HashMap<>();
    private final Map<Integer, Message.Ready> ready = new HashMap<>();
    private boolean hasStarted;
    private boolean isOver;

    /** The first checkpoint that says that the job is over. Some lanes may have no state in it or after it. */
    private long overSince = NOT_OVER;

    record Maker(OperatorID id, boolean isSource) implements Provider {
        @Override
        public OperatorID getOperatorId() {
            return id;
        }

        @Override
        public OperatorCoordinator create(Context context) {
            return new StageCoordinator(context, isSource);
        }
    }

    /** The coordinators of one job. */
    private record Peers(List<StageCoordinator> all) {}

    private StageCoordinator(Context context, boolean isSource) {
        this.isSource = isSource;
        this.context = context;
        context.getCoordinatorStore().putIfAbsent(Peers.class, new Peers(new ArrayList<>()));
        peers = (Peers) context.getCoordinatorStore().get(Peers.class);
    }

    @Override
    public void start() {
        peers.all.add(this);
    }

    @Override
    public void close() {
        peers.all.remove(this);
    }

    @Override
    public void handleEventFromOperator(int lane, int attempt, OperatorEvent event) {
        if (event instanceof Message.Ready marks) {
            ready.put(lane, marks);
            peers.all.forEach(StageCoordinator::answer);
        } else if (event instanceof Message.Over) {
            for (StageCoordinator peer : peers.all) {
                peer.isOver = true;
                peer.answer();
            }
        } else {
            CheckpointCoordinator checkpoints = context.getCheckpointCoordinator();
            if (checkpoints != null && checkpoints.getNumberOfPendingCheckpoints() == 0) {
                checkpoints.triggerCheckpoint(true).isDone(); // If it fails, the interval brings the next.
            }
        }
    }

    /** All lanes hear at once, so that no checkpoint has some that have started and others that have not. */
    private void answer() {
        if (!isSource || !isReady() || gateways.size() < ready.size()) {
            return;
        }
        if (isOver) {
            tellAll(new Message.Over());
            ready.clear();
        } else if (!hasStarted && peers.all.stream().allMatch(StageCoordinator::isReady)) {
            hasStarted = true;
            tellAll(new Message.Start(ready.values().stream()
                    .flatMap(lane -> lane.marks().stream())
                    .toList()));
        }
    }

    private boolean isReady() {
        return ready.size() == context.currentParallelism();
    }

    private void tellAll(Message message) {
        gateways.values()
                .forEach(gateway -> gateway.sendEvent(message).isDone()); // Flink restarts a lane that misses it.
    }

    @Override
    public void checkpointCoordinator(long checkpoint, CompletableFuture<byte[]> state) {
        overSince = isOver ? Math.min(overSince, checkpoint) : NOT_OVER;
        state.complete(new byte[] {(byte) (isOver ? 1 : 0)});
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {}

    @Override
    public void resetToCheckpoint(long checkpoint, byte @Nullable [] state) {
        overSince = state != null && state[0] == 1 ? checkpoint : NOT_OVER;
        subtaskReset(0, checkpoint);
    }

    @Override
    public void subtaskReset(int lane, long checkpoint) {
        isOver = checkpoint >= overSince;
        overSince = isOver ? overSince : NOT_OVER;
        hasStarted = false;
        ready.clear();
    }

    @Override
    public void executionAttemptFailed(int lane, int attempt, @Nullable Throwable reason) {
        gateways.remove(lane);
    }

    @Override
    public void executionAttemptReady(int lane, int attempt, SubtaskGateway gateway) {
        gateways.put(lane, gateway);
        answer();
    }
}
