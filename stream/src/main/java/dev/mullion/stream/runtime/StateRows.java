package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.operator.StateForm;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.stream.runtime.object.Keys;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of an operator's keyed state. A row has labels, entries of one key group, that group and the watermark.
 * An entry is its {@link EntryKind}, its key and what the operator writes.
 */
public final class StateRows {
    private static final int FIRST_BYTES = 1 << 12;
    private static final int FULL_BYTES = 1 << 16;
    private static final int LABELS = 0;
    private static final int ENTRIES = 1;
    private static final int GROUP = 2;
    private static final int WATERMARK = 3;
    private static final EntryKind[] KINDS = EntryKind.values();

    private final StateWriter state;
    private final long watermark;
    private final @Nullable BytesBuilder[] groups = new BytesBuilder[KeyGroups.COUNT];
    private final ObjectWriter writer = new ObjectWriter(new BytesBuilder(0));

    interface EntryReader {
        void read(EntryKind kind, Object key, long hash, ObjectReader rest);
    }

    StateRows(StateWriter state, long watermark) {
        this.state = state;
        this.watermark = watermark;
    }

    static long watermark(Batch row) {
        return Elements.longs(row, WATERMARK)[0];
    }

    static void read(Batch row, StepContext context, EntryReader entries) {
        ObjectReader in = new ObjectReader(((BytesVector) row.column(LABELS)).get(0), context.classes());
        in.moveTo(((BytesVector) row.column(ENTRIES)).get(0));
        long group = Elements.longs(row, GROUP)[0];
        while (in.hasMore()) {
            EntryKind kind = KINDS[in.readCount()];
            Object key = in.readObject();
            StateForm.require(key != null, "a key is null");
            long hash = Keys.hash(key);
            if (KeyGroups.of(hash) != group && context.runner().instances() > 1) {
                throw CheckpointErrors.ofAnotherJob(
                                "The key %s has another hash code now, so its state cannot be given to the right instance."
                                        .formatted(key))
                        .hint(
                                "Resume at parallelism 1. The hashCode of %s must be the same in every run, as an enum's is not."
                                        .formatted(key.getClass().getName()));
            }
            entries.read(kind, key, hash, in);
        }
    }

    /** Starts an entry, and gives the writer for the rest of it. */
    public ObjectWriter add(EntryKind kind, Object key, long hash) {
        int group = KeyGroups.of(hash);
        BytesBuilder entries = groups[group];
        if (entries == null || entries.position() >= FULL_BYTES) {
            flush(group);
            entries = new BytesBuilder(1, FIRST_BYTES);
            groups[group] = entries;
        }
        writer.moveTo(entries);
        writer.writeCount(kind.ordinal());
        writer.writeObject(key);
        return writer;
    }

    void flush() {
        for (int group = 0; group < groups.length; group++) {
            flush(group);
        }
    }

    private void flush(int group) {
        BytesBuilder entries = groups[group];
        if (entries != null) {
            entries.endRow();
            state.write(group, new Batch(1, writer.labels(), entries.build(null), one(group), one(watermark)));
        }
    }

    private static LongVector one(long value) {
        return new LongVector(1, new long[] {value}, null);
    }
}
