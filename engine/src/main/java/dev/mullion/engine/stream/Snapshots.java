package dev.mullion.engine.stream;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.memory.BatchSizes;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.checkpoint.CheckpointFile;
import dev.mullion.engine.checkpoint.StepRecord;
import dev.mullion.engine.job.Job;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.operator.TransactionalOperator;
import dev.mullion.engine.source.SourcePosition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the state of a paused graph into a checkpoint, and takes it back. */
public final class Snapshots {
    /** Less state than this is no danger to any heap. */
    private static final long LEAST_LIMIT = 1 << 20;

    private static final Condition TOO_MUCH_STATE = new Condition("LIMIT_EXCEEDED.STATE", "53200");

    /** A source, which has a status, or a step with state. */
    private record Kept(
            String id,
            String meaning,
            Vertex vertex,
            @Nullable SourceStatus status) {
        StepRecord record() {
            return new StepRecord(
                    id,
                    meaning,
                    vertex.isFinished(),
                    vertex.receivedWatermark(),
                    vertex.sentWatermark(),
                    status == null ? SourcePosition.START : status.position);
        }

        void restore(int keyGroup, Batch rows) {
            if (status == null) {
                ((OperatorVertex) vertex).restore(keyGroup, rows);
            } else {
                status.keep(Stream.concat(status.position.state().stream(), Stream.of(rows))
                        .toList());
            }
        }
    }

    private final StreamGraph graph;
    private final long limit;

    /** Each comes after those that it reads. */
    private final List<Kept> kept = new ArrayList<>();

    /** The marks of the sources at each checkpoint that is not known to be complete. */
    private final NavigableMap<Long, List<Map<String, Long>>> marks = new TreeMap<>();

    /** The graph is open. */
    public Snapshots(StreamGraph graph, Job job) {
        this.graph = graph;
        limit = Math.max(LEAST_LIMIT, job.settings().memoryLimit());
        for (StreamGraph.Entry entry : graph.entries()) {
            // A broadcast table is read again at each start.
            if (!entry.isBroadcast()) {
                String meaning = entry.isStream() ? job.meaning(entry.node()) : "";
                kept.add(new Kept("source-" + (kept.size() + 1), meaning, entry.vertex(), entry.status()));
            }
        }
        for (OperatorVertex step : graph.steps()) {
            if (step.hasState()) {
                kept.add(new Kept(step.node().id(), job.meaning(step.node()), step, null));
            }
        }
    }

    /** Has checkpoints also hold a position that is no source's, such as that of the job's caller. */
    public void add(String id, String meaning, SourceStatus holder) {
        kept.add(new Kept(id, meaning, new Vertex(1), holder));
    }

    /** Starts a checkpoint. {@link #write} gives the rest of it, and refers to these steps by their positions. */
    public List<StepRecord> begin(long checkpoint) {
        marks.put(
                checkpoint,
                graph.entries().stream()
                        .map(entry -> entry.status().position.mark())
                        .toList());
        return kept.stream().map(Kept::record).toList();
    }

    /** Commits the output that a complete checkpoint covers, and tells the sources. */
    public void commit(long checkpoint) {
        graph.transactional().forEach(operator -> operator.commit(checkpoint));
        List<Map<String, Long>> covered = marks.get(checkpoint);
        marks.headMap(checkpoint, true).clear();
        for (int entry = 0; covered != null && entry < covered.size(); entry++) {
            graph.entries().get(entry).status().onCheckpoint.accept(covered.get(entry));
        }
    }

    /** Gives all state, and holds it to its limit. */
    public void write(CheckpointFile.Blocks blocks) {
        AtomicLong bytes = new AtomicLong();
        for (int i = 0; i < kept.size(); i++) {
            int position = i;
            SourceStatus source = kept.get(i).status;
            if (source != null) {
                source.position.state().forEach(rows -> blocks.accept(position, 0, rows));
            }
            if (kept.get(i).vertex instanceof OperatorVertex step) {
                long before = bytes.get();
                step.snapshot((keyGroup, rows) -> {
                    if (bytes.addAndGet(BatchSizes.flat(rows)) > limit) {
                        throw tooMuchState(kept.get(position));
                    }
                    blocks.accept(position, keyGroup, rows);
                });
                step.meter.setStateBytes(bytes.get() - before);
            }
        }
    }

    /** Finds the size of the state for those who watch the job, and changes nothing for the job itself. */
    public void measure() {
        for (Kept each : kept) {
            if (each.vertex instanceof OperatorVertex step && step.canBeMeasured()) {
                AtomicLong bytes = new AtomicLong();
                try {
                    step.snapshot((keyGroup, rows) -> bytes.addAndGet(BatchSizes.flat(rows)));
                    step.meter.setStateBytes(bytes.get());
                } catch (RuntimeException unstorable) {
                    // Without checkpoints, state may hold objects that have no stored form.
                    step.meter.setStateBytes(Meter.UNKNOWN);
                }
            }
        }
    }

    private MullionException tooMuchState(Kept step) {
        return TOO_MUCH_STATE
                .error(
                        "The job's state has outgrown the memory limit of %d MB, in the step %s.",
                        limit >> 20, describe(step.id, step.meaning))
                .hint("Raise " + Settings.MEMORY_LIMIT + " and the heap, or let state expire with " + Settings.STATE_TTL
                        + ". A job with checkpoints then goes on from its last one.");
    }

    /** Checks that a checkpoint's steps are this graph's, which has had no rows, and gives what takes their state. */
    public CheckpointFile.Blocks restoring(List<StepRecord> steps) {
        List<Kept> matched = match(steps);
        return (step, keyGroup, rows) -> matched.get(step).restore(keyGroup, rows);
    }

    /** Follows the restoring, and brings the graph to the watermarks and positions of the steps, if there are any. */
    public void resume(List<StepRecord> steps) {
        graph.transactional().forEach(TransactionalOperator::recover);
        if (steps.isEmpty()) {
            return;
        }
        Map<String, StepRecord> records = new LinkedHashMap<>();
        steps.forEach(step -> records.put(step.id(), step));
        // All must know their own watermark before any hears a lower one from its inputs.
        for (Kept step : kept) {
            StepRecord record = requireNonNull(records.get(step.id));
            step.vertex.restore(record.finished(), record.received(), record.sent());
            if (step.status != null) {
                step.status.position = record.position().withState(step.status.position.state());
            }
        }
        kept.forEach(step -> step.vertex.repeatWatermarks());
    }

    /** This job's step for each of a checkpoint's steps. A job with other state, or more or less of it, is refused. */
    private List<Kept> match(List<StepRecord> steps) {
        Map<String, Kept> unmatched = new LinkedHashMap<>();
        kept.forEach(step -> unmatched.put(step.id, step));
        List<Kept> matched = new ArrayList<>();
        for (StepRecord stored : steps) {
            Kept step = unmatched.remove(stored.id());
            if (step == null) {
                throw CheckpointErrors.ofAnotherJob(
                        "It has the step " + describe(stored.id(), stored.meaning()) + ", which this job lacks.");
            }
            if (!step.meaning.equals(stored.meaning())) {
                throw CheckpointErrors.ofAnotherJob("The step %s has changed.\n  It was: %s\n  It is:  %s"
                        .formatted(step.id, stored.meaning(), step.meaning));
            }
            matched.add(step);
        }
        for (Kept added : unmatched.values()) {
            throw CheckpointErrors.ofAnotherJob("It lacks the step " + describe(added.id, added.meaning) + ".");
        }
        return matched;
    }

    private static String describe(String id, String meaning) {
        return meaning.isEmpty() ? id : id + " (" + meaning + ")";
    }
}
