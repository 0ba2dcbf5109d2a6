package dev.mullion.formats.json;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Nulls;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers JSON values of one type into vectors. */
abstract sealed class JsonColumn permits WordColumn, TextColumn, StructColumn, ListColumn {
    protected final Conversion conversion;
    protected final String path;
    protected final DataType type;

    /** About what a row takes, without its text and its elements. */
    final long rowBytes;

    private boolean @Nullable [] nulls;
    private int size;

    JsonColumn(Conversion conversion, String path, DataType type) {
        this.conversion = conversion;
        this.path = path;
        this.type = type;
        rowBytes = Long.BYTES * (type instanceof StructType struct ? struct.width() : 1L);
    }

    final int size() {
        return size;
    }

    /** Adds a row. If the value is not of the type, it notes that, adds nothing and gives false. */
    final boolean add(Tape tape, int token) {
        if (tape.kind(token) == Tape.NULL && type != ScalarType.VARIANT) {
            addNull();
            return true;
        }
        // The two commonest kinds are named, so that the JIT inlines them although this call has four targets.
        boolean fits = this instanceof WordColumn words
                ? words.set(size, tape, token)
                : this instanceof TextColumn text ? text.set(size, tape, token) : set(size, tape, token);
        if (!fits) {
            conversion.noteMisfit(tape, token, path, type);
            return false;
        }
        size++;
        return true;
    }

    final void addNull() {
        setEmpty(size);
        nulls = Growth.ensure(nulls == null ? new boolean[0] : nulls, size + 1, false);
        nulls[size++] = true;
    }

    /** Forgets all but the first {@code count} rows. */
    final void truncate(int count) {
        if (nulls != null && count < nulls.length) {
            Arrays.fill(nulls, count, Math.min(size, nulls.length), false);
        }
        size = count;
        truncateParts(count);
    }

    /** The rows so far. The column then starts again. */
    final FlatVector take() {
        FlatVector vector = take(size, nulls == null ? null : Nulls.ifAny(Arrays.copyOf(nulls, size), size));
        nulls = null;
        size = 0;
        return vector;
    }

    /** Stores a value that is not null in the next row, or leaves no trace and gives false. */
    protected abstract boolean set(int row, Tape tape, int token);

    /** Fills the next row, which is NULL. */
    protected abstract void setEmpty(int row);

    protected abstract void truncateParts(int count);

    protected abstract FlatVector take(int count, boolean @Nullable [] flags);
}
