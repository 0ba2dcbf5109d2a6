package dev.mullion.engine.operator;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import java.util.ArrayList;
import java.util.List;

/**
 * The columns of a step's stored state. A step checks what it is given before it keeps any of it, since a fault that
 * shows later could not be told from a bug. A check fails with an {@link IllegalArgumentException}, and whoever reads the
 * checkpoint names the file and the block.
 */
public final class StateForm {
    private record Part(FlatVector sample, boolean nullable) {}

    private final List<Part> parts = new ArrayList<>();

    /** State that starts with values of these types. */
    public StateForm(List<DataType> types) {
        types.forEach(type -> parts.add(new Part(Values.empty(type), true)));
    }

    /** Adds columns that the step fills itself, and so have no nulls. */
    @CanIgnoreReturnValue
    public StateForm andOwn(DataType... types) {
        for (DataType type : types) {
            parts.add(new Part(Values.empty(type), false));
        }
        return this;
    }

    /** Adds columns that are stored as those of the sample are. */
    @CanIgnoreReturnValue
    public StateForm andLike(Batch sample) {
        for (Vector column : sample.columns()) {
            parts.add(new Part(column.flatten(), true));
        }
        return this;
    }

    public void check(Batch state) {
        if (state.width() != parts.size()) {
            throw new IllegalArgumentException("it has " + state.width() + " columns and not " + parts.size());
        }
        for (int i = 0; i < parts.size(); i++) {
            FlatVector column = state.column(i).flatten();
            boolean[] nulls = column.nulls();
            if (!Vectors.haveSameLayout(column, parts.get(i).sample)) {
                throw new IllegalArgumentException("column " + (i + 1) + " has another type");
            }
            if (!parts.get(i).nullable && nulls != null && Nulls.ifAny(nulls, state.size()) != null) {
                throw new IllegalArgumentException("column " + (i + 1) + " lacks a value");
            }
        }
    }

    /** Checks a rule that the step's values keep. {@code otherwise} is a clause. */
    public static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
