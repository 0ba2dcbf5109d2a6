package dev.mullion.formats.parquet.column;

import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.parquet.page.PageRoom;
import dev.mullion.formats.parquet.schema.Shape;
import java.io.IOException;
import java.util.Iterator;

/** Reads one of the table's fields from a file, a row group after another. */
public interface FieldReader extends AutoCloseable {
    static FieldReader of(Shape shape, InputFile.Reader file, PageRoom room) {
        return switch (shape) {
            case Shape.Absent absent -> new AbsentReader(absent.type());
            case Shape.Column column -> new FlatReader(new ChunkReader(column, file, room));
            case Shape.Struct struct -> new NestedReader(struct, file, room);
            case Shape.Variant variant -> new NestedReader(variant, file, room);
            case Shape.Sequence sequence -> new NestedReader(sequence, file, room);
        };
    }

    /** Moves to another row group, taking a start for each column in the order of {@link Shape#collectColumns}. */
    void start(Iterator<ChunkStart> starts);

    /** The next rows, which the row group must have. */
    Vector read(int rows) throws IOException;

    @Override
    void close();
}
