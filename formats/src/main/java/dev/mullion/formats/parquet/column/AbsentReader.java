package dev.mullion.formats.parquet.column;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.util.Iterator;

/** Gives nulls for a field that the file lacks. */
final class AbsentReader implements FieldReader {
    private final Vector nulls;

    AbsentReader(DataType type) {
        nulls = Values.constant(type, null, 1);
    }

    @Override
    public void start(Iterator<ChunkStart> starts) {}

    @Override
    public Vector read(int rows) {
        return nulls.slice(0, rows);
    }

    @Override
    public void close() {}
}
