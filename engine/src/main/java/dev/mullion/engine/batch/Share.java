package dev.mullion.engine.batch;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.join.JoinSpec;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What one instance gets of a hash or range exchange: the buckets from {@code from} up to {@code to}. Of the first input's
 * rows there, it has those of the parts from {@code firstPart} up to {@code endPart} that its kind says.
 */
public record Share(int from, int to, Kind kind, int firstPart, int endPart) {
    /** All but the first are a join's, and have the same right rows as their neighbours. */
    public enum Kind {
        WHOLE,
        SLICE,
        /** Each part's first row of each key, which is enough to find the right rows that have no partner. */
        FIRSTS,
        /** A slice of the other rows, whose instance leaves those right rows out. */
        REPEATS
    }

    /** The left rows of a share of {@link Kind#REPEATS}. */
    public record Repeats(Part rows) implements Part {
        @Override
        public void run(Sink sink) {
            rows.run(sink);
        }
    }

    public boolean takes(int input, int part) {
        return input > 0 || (part >= firstPart && part < endPart);
    }

    /** Whether no other share reads the same stored rows. */
    boolean isOnlyReader(int input) {
        return kind == Kind.WHOLE || (kind == Kind.SLICE && input == 0);
    }

    /** This share's rows among those that one part has in one bucket. */
    public BatchReader choose(BatchReader rows, int input, @Nullable JoinSpec join) {
        if (input > 0 || join == null || kind == Kind.WHOLE || kind == Kind.SLICE) {
            return rows;
        }
        GroupTable keys = new GroupTable(join.keyTypes());
        BitSet seen = new BitSet();
        return () -> {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                int[] groups = keys.add(batch.select(join.left().keys()));
                int[] chosen = new int[batch.size()];
                int count = 0;
                for (int row = 0; row < chosen.length; row++) {
                    chosen[count] = row;
                    count += seen.get(groups[row]) == (kind == Kind.REPEATS) ? 1 : 0;
                    seen.set(groups[row]);
                }
                if (count > 0) {
                    return batch.take(chosen, count);
                }
            }
            return null;
        };
    }
}
