package dev.mullion.engine.stream;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Lane;
import dev.mullion.engine.operator.Splits;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.Skipping;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.SourcePosition;
import dev.mullion.engine.source.StatefulSource;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Takes one source's rows into a running job, and keeps track of where the source stands. */
public final class Feed implements SourceOutput {
    /** The way from a source's thread into the graph. */
    public interface Door {
        /** Has the event run in the graph, after those before it. The source counts as held until then. */
        void enter(SourceStatus source, Runnable event);

        /** As {@link SourceOutput#onStop}. */
        void onStop(Runnable action);
    }

    private final Door door;
    private final Host host;
    private final Node node;
    private final Vertex vertex;
    private final SourceStatus status;
    private final int batchSize;

    public Feed(Door door, Host host, StreamGraph.Entry entry) {
        this.door = door;
        this.host = host;
        node = entry.node();
        vertex = entry.vertex();
        status = entry.status();
        batchSize = host.settings().batchSize();
    }

    /** Takes in all the rows of the entry, and then their end. */
    public void run() throws InterruptedException {
        if (node instanceof Node.Listen listen) {
            listen.source().run(this);
        } else {
            host.read(node, this::emit);
        }
        door.enter(status, () -> vertex.end(0));
    }

    @Override
    public Lane lane() {
        return host.lane();
    }

    @Override
    public int batchSize() {
        return batchSize;
    }

    @Override
    public Clock clock() {
        return host.clock();
    }

    @Override
    public boolean isCheckpointed() {
        return host.jobId() != null;
    }

    @Override
    public SourcePosition resume() {
        status.resumes = true;
        return status.position;
    }

    @Override
    public void haltForCheckpoints(StatefulSource source) {
        status.stateful = source;
    }

    @Override
    public void emit(Batch batch) {
        pass(batch, () -> status.position = status.position.after(batch.size()));
    }

    @Override
    public void emit(Batch batch, Splits splits, Map<String, Long> mark) {
        pass(batch, () -> {
            status.position = new SourcePosition(mark, 0);
            status.splits = splits;
        });
    }

    private void pass(Batch batch, Runnable advance) {
        door.enter(status, () -> {
            advance.run();
            status.hasEmitted = true;
            status.isAheadOfState = status.stateful != null;
            vertex.receive(0, batch);
        });
    }

    @Override
    public void read(List<Piece> pieces, long skipped) {
        host.read(
                new Node.Read(pieces.stream().map(vertex.meter::timing).toList()), Skipping.first(skipped, this::emit));
    }

    @Override
    public void markIdle() {
        door.enter(status, () -> vertex.idle(0));
    }

    @Override
    public void onCheckpoint(Consumer<Map<String, Long>> action) {
        status.onCheckpoint = action;
    }

    @Override
    public void requestCheckpoint() {
        host.requestCheckpoint();
    }

    @Override
    public void onStop(Runnable action) {
        door.onStop(action);
    }
}
