package dev.mullion.flink.stream;

import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.checkpoint.CheckpointFile;
import dev.mullion.engine.checkpoint.StepRecord;
import dev.mullion.engine.source.SourcePosition;
import dev.mullion.engine.stream.Snapshots;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongBinaryOperator;
import org.apache.flink.runtime.state.KeyGroupStatePartitionStreamProvider;
import org.apache.flink.runtime.state.KeyedStateCheckpointOutputStream;

/**
 * What a lane has in Flink's raw keyed state. Each key group can be restored alone: it has the version, the job's id, the
 * records of the stage's steps, and its blocks. What belongs to the lane and not to a key is in the lane's first group.
 */
final class LaneState {
    private static final int VERSION = 1;

    private record Block(int step, byte[] rows) {}

    /** @param hasPosition whether the record of the source has its position */
    private record Group(int number, String jobId, boolean hasPosition, List<StepRecord> steps, List<Block> blocks) {}

    private final Deque<Group> groups = new ArrayDeque<>();

    /** Writes a checkpoint that {@link Snapshots#begin} has given the steps for. */
    static void write(
            KeyedStateCheckpointOutputStream raw,
            String jobId,
            List<StepRecord> steps,
            boolean hasPosition,
            Snapshots snapshots)
            throws IOException {
        int first = raw.getKeyGroupList().getKeyGroupId(0);
        Map<Integer, List<Block>> blocks = new HashMap<>();
        snapshots.write((step, group, rows) -> blocks.computeIfAbsent(
                        raw.getKeyGroupList().contains(group) ? group : first, none -> new ArrayList<>())
                .add(new Block(step, BatchBytes.write(rows))));
        List<StepRecord> unplaced =
                steps.stream().map(step -> step.at(SourcePosition.START)).toList();
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(raw));
        for (int group : raw.getKeyGroupList()) {
            raw.startNewKeyGroup(group);
            out.writeInt(VERSION);
            out.writeUTF(jobId);
            out.writeBoolean(hasPosition && group == first);
            StepRecord.writeAll(group == first ? steps : unplaced, out);
            List<Block> own = Objects.requireNonNullElse(blocks.remove(group), List.of());
            out.writeInt(own.size());
            for (Block block : own) {
                out.writeInt(block.step);
                out.writeInt(block.rows.length);
                out.write(block.rows);
            }
            out.flush();
        }
    }

    /** Reads the groups that the lane has now. There are none in a new job. */
    LaneState(Iterable<KeyGroupStatePartitionStreamProvider> stored) throws IOException {
        for (KeyGroupStatePartitionStreamProvider group : stored) {
            DataInputStream in = new DataInputStream(group.getStream());
            int version = in.readInt();
            if (version != VERSION) {
                throw CheckpointErrors.newer("in Flink", version, VERSION);
            }
            Group read = new Group(
                    group.getKeyGroupId(), in.readUTF(), in.readBoolean(), StepRecord.readAll(in), new ArrayList<>());
            for (int left = in.readInt(); left > 0; left--) {
                read.blocks.add(new Block(in.readInt(), in.readNBytes(in.readInt())));
            }
            groups.add(read);
        }
    }

    Optional<String> jobId() {
        return groups.stream().map(Group::jobId).findFirst();
    }

    /** The marks of the earlier lanes of a source whose first group is here. */
    List<Map<String, Long>> marks() {
        return groups.stream()
                .filter(Group::hasPosition)
                .map(group -> group.steps.getFirst().position().mark())
                .toList();
    }

    /**
     * Gives the steps their state, and returns their records. Groups from several lanes may differ in their watermarks.
     * The head must then not open a window again that one of them has closed, and the steps after it must drop no row
     * that one of them would have taken.
     */
    List<StepRecord> restore(Snapshots snapshots, String head) {
        Map<String, StepRecord> joint = new LinkedHashMap<>();
        for (Group group = groups.poll(); group != null; group = groups.poll()) {
            CheckpointFile.Blocks steps = snapshots.restoring(group.steps);
            for (Block block : group.blocks) {
                steps.accept(block.step, group.number, BatchBytes.read(block.rows));
            }
            for (StepRecord step : group.steps) {
                joint.merge(
                        step.id(),
                        step,
                        (one, other) -> join(one, other, step.id().equals(head) ? Math::max : Math::min));
            }
        }
        return List.copyOf(joint.values());
    }

    private static StepRecord join(StepRecord one, StepRecord other, LongBinaryOperator watermark) {
        return new StepRecord(
                one.id(),
                one.meaning(),
                one.finished() && other.finished(),
                watermark.applyAsLong(one.received(), other.received()),
                watermark.applyAsLong(one.sent(), other.sent()),
                one.position().equals(SourcePosition.START) ? other.position() : one.position());
    }
}
