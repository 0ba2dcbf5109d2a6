package dev.mullion.engine.over;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.state.TimeToLive;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is remembered of the partitions of one instance, from the rows that have left it. */
final class PartitionStates {
    /** Compacting waits for this many rows, and for three times as many as it kept the last time. */
    private static final int MIN_ROWS_TO_COMPACT = 1 << 14;

    private static final int LAST_TIME = 0;
    private static final int LAST_DUE = 1;
    /** The clock's time at which the partition expires. */
    private static final int DEADLINE = 2;

    private static final int FIELDS = 3;

    private final OverPlan plan;
    private final List<Evaluator> operands = new ArrayList<>();
    private GroupTable table;
    private KeyFields fields = new KeyFields(FIELDS, Long.MIN_VALUE);
    private List<Tracker> trackers;
    private long keptRows;
    private long newRows;

    PartitionStates(OverPlan plan, UnparsedValues unparsed) {
        this.plan = plan;
        table = new GroupTable(plan.partitioning().keyTypes());
        trackers = newTrackers();
        List<Column> layout = new ArrayList<>(plan.input());
        for (OverPlan.Stage stage : plan.stages()) {
            operands.add(new Evaluator(stage.operands(), List.copyOf(layout), unparsed));
            layout.addAll(stage.output());
        }
    }

    /** The number of each row's partition. */
    int[] keysOf(Batch rows) {
        return table.add(rows.select(plan.partitioning().keys()));
    }

    /**
     * Notes rows that leave in order, and tells which of them are late: those that are not after the last row that an
     * earlier rise of the watermark released from their partition. Null stands for none.
     */
    boolean @Nullable [] admit(int[] keys, long[] times, long[] dues, long deadline) {
        long[] state = fields.ensure(table.size());
        boolean[] late = null;
        for (int row = 0; row < keys.length; row++) {
            int at = keys[row] * FIELDS;
            long last = state[at + LAST_TIME];
            if (times[row] > last || (times[row] == last && dues[row] == state[at + LAST_DUE])) {
                state[at + LAST_TIME] = times[row];
                state[at + LAST_DUE] = dues[row];
                state[at + DEADLINE] = deadline;
            } else {
                late = late == null ? new boolean[keys.length] : late;
                late[row] = true;
            }
        }
        return late;
    }

    /** The rows, followed by the columns of each stage. */
    Batch advance(int[] keys, Batch rows) {
        Batch extended = rows;
        for (int i = 0; i < trackers.size(); i++) {
            extended = extended.append(
                    trackers.get(i).advance(keys, table.size(), operands.get(i).evaluate(extended)));
        }
        newRows += rows.size();
        return extended;
    }

    boolean isDueForCompacting() {
        return newRows >= MIN_ROWS_TO_COMPACT + 3 * keptRows;
    }

    /** Frees what frames have passed, and the partitions that have expired or whose last row is before {@code eventTime}. */
    void compact(long eventTime, long now) {
        long[] state = fields.ensure(table.size());
        boolean[] live = new boolean[table.size()];
        int[] renumbered = new int[live.length];
        int[] kept = new int[live.length];
        int count = 0;
        for (int key = 0; key < live.length; key++) {
            live[key] = state[key * FIELDS + LAST_TIME] >= eventTime && state[key * FIELDS + DEADLINE] > now;
            renumbered[key] = count;
            kept[count] = key;
            count += live[key] ? 1 : 0;
        }
        List<Tracker.Saved> parts = save(live);
        Batch keys = table.keys(kept, 0, count);
        table = new GroupTable(plan.partitioning().keyTypes());
        table.add(keys);
        fields = new KeyFields(FIELDS, Long.MIN_VALUE);
        trackers = newTrackers();
        keptRows = 0;
        newRows = 0;
        for (int part = 0; part < parts.size(); part++) {
            Tracker.Saved saved = parts.get(part);
            load(part, Rows.pick(renumbered, saved.keys(), 0, saved.rows().size()), saved.rows());
            keptRows = Math.max(keptRows, saved.rows().size());
        }
    }

    /** The state in parts, each as rows that start with their partition's keys. */
    List<Batch> snapshot(TimeToLive ttl) {
        boolean[] all = new boolean[table.size()];
        Arrays.fill(all, true);
        List<Batch> parts = new ArrayList<>();
        for (Tracker.Saved saved : save(all)) {
            Batch rows = parts.isEmpty() ? ttl.stored(saved.rows(), DEADLINE) : saved.rows();
            parts.add(table.keys(saved.keys(), 0, rows.size()).append(rows.columns()));
        }
        return parts;
    }

    void restore(int part, Batch rows, TimeToLive ttl) {
        StateForm.require(part >= 0 && part <= trackers.size(), "it belongs to none of the calls");
        boolean[] none = new boolean[0];
        Tracker.Saved sample =
                part == 0 ? fields.save(none) : newTrackers().get(part - 1).save(none);
        new StateForm(plan.partitioning().keyTypes()).andLike(sample.rows()).check(rows);
        int keyCount = plan.partitioning().keys().length;
        Batch saved = rows.selectRange(keyCount, rows.width());
        load(part, table.add(rows.selectRange(0, keyCount)), part == 0 ? ttl.restored(saved, DEADLINE) : saved);
    }

    private List<Tracker.Saved> save(boolean[] live) {
        List<Tracker.Saved> parts = new ArrayList<>();
        if (live.length > 0) {
            parts.add(fields.save(live));
            trackers.forEach(tracker -> parts.add(tracker.save(live)));
        }
        return parts;
    }

    private void load(int part, int[] keys, Batch rows) {
        if (part == 0) {
            fields.load(keys, table.size(), rows);
        } else if (rows.size() > 0) {
            trackers.get(part - 1).load(keys, table.size(), rows);
        }
    }

    private List<Tracker> newTrackers() {
        return plan.stages().stream().map(stage -> stage.tracker().create()).toList();
    }
}
