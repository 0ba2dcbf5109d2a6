package dev.mullion.engine.local;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Node;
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
final class Feed implements SourceOutput {
    private final StreamJob job;
    private final Environment environment;
    private final Vertex vertex;
    private final SourceStatus status;

    Feed(StreamJob job, Environment environment, StreamGraph.Entry entry) {
        this.job = job;
        this.environment = environment;
        vertex = entry.vertex();
        status = entry.status();
    }

    @Override
    public int batchSize() {
        return environment.batchSize();
    }

    @Override
    public Clock clock() {
        return environment.clock();
    }

    @Override
    public boolean isCheckpointed() {
        return environment.checkpoints() != null;
    }

    @Override
    public SourcePosition resume() {
        job.whilePaused(() -> status.resumes = true);
        return status.position;
    }

    @Override
    public List<Batch> resumeState() {
        job.whilePaused(() -> status.resumes = true);
        return status.state;
    }

    @Override
    public void haltForCheckpoints(StatefulSource source) {
        status.stateful = source;
    }

    @Override
    public void emit(Batch batch) {
        pass(batch, () -> {
            status.position = new SourcePosition(status.position.mark(), status.position.rows() + batch.size());
        });
    }

    @Override
    public void emit(Batch batch, Splits splits, Map<String, Long> mark) {
        pass(batch, () -> {
            status.position = new SourcePosition(mark, 0);
            status.splits = splits;
        });
    }

    private void pass(Batch batch, Runnable advance) {
        status.hold();
        try {
            job.inGraph(() -> {
                advance.run();
                status.hasEmitted = true;
                status.isAheadOfState = status.stateful != null;
                vertex.receive(0, batch);
            });
        } finally {
            status.release();
        }
    }

    @Override
    public void read(List<Piece> pieces, long skipped) {
        new LocalJob(environment).run(new Node.Read(pieces), Skipping.first(skipped, this::emit));
    }

    @Override
    public void markIdle() {
        job.inGraph(() -> vertex.idle(0));
    }

    @Override
    public void onCheckpoint(Consumer<Map<String, Long>> action) {
        job.whilePaused(() -> status.onCheckpoint = action);
    }

    @Override
    public void requestCheckpoint() {
        environment.requestCheckpoint();
    }

    @Override
    public void onStop(Runnable action) {
        job.onStop(action);
    }
}
