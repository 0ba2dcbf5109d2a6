package dev.mullion.function.general.condition;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks values up among constants. It is no record because it keeps the table that it builds on first use. */
public final class InSet implements Kernel {
    private static final long serialVersionUID = 1;

    private final DataType type;
    private final List<@Nullable Object> constants;
    private final boolean hasNull;
    private transient volatile @Nullable GroupTable table;

    /** The constants are boxed as {@link Values} does. */
    InSet(DataType type, List<@Nullable Object> constants) {
        this.type = type;
        this.constants = constants;
        hasNull = constants.contains(null);
    }

    public List<@Nullable Object> constants() {
        return Collections.unmodifiableList(constants);
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        int size = arguments.size();
        FlatVector values = arguments.column(0).flatten();
        int[] groups = table().find(new Batch(size, values));
        boolean[] found = new boolean[size];
        for (int row = 0; row < size; row++) {
            found[row] = groups[row] >= 0;
        }
        boolean[] unknown = hasNull ? new boolean[size] : null;
        for (int row = 0; unknown != null && row < size; row++) {
            unknown[row] = !found[row];
        }
        return new BooleanVector(size, found, Nulls.union(values.nulls(), unknown, size));
    }

    @Override
    public boolean addsNulls() {
        return hasNull;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof InSet set
                && type.equals(set.type)
                && Arrays.deepEquals(constants.toArray(), set.constants.toArray());
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, constants.size());
    }

    /** Threads may race here: each builds an equal table. */
    private GroupTable table() {
        GroupTable built = table;
        if (built == null) {
            built = new GroupTable(List.of(type));
            built.add(new Batch(constants.size(), Values.toVector(type, constants)));
            table = built;
        }
        return built;
    }
}
