package dev.mullion.formats.parquet.column;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.parquet.page.PageRoom;
import dev.mullion.formats.parquet.page.ParquetFault;
import dev.mullion.formats.parquet.schema.Shape;
import dev.mullion.formats.variant.Shredded;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a struct, array, map or VARIANT by assembling it from the levels and values of its columns. */
final class NestedReader implements FieldReader {
    private final Shape shape;
    private final List<LevelReader> columns = new ArrayList<>();
    /** The first column that the running assembly has not used. */
    private int nextColumn;

    /**
     * The rows, or the elements of the lists at some depth. An entry begins one of them unless it continues a deeper
     * list, or stands for a null or empty list above.
     */
    private record Slots(int repetition, int definition) {
        boolean begunBy(LevelReader levels, int entry) {
            return levels.repetition(entry) <= repetition && levels.definition(entry) >= definition;
        }
    }

    NestedReader(Shape shape, InputFile.Reader file, PageRoom room) {
        this.shape = shape;
        List<Shape.Column> all = new ArrayList<>();
        shape.collectColumns(all);
        for (Shape.Column column : all) {
            columns.add(new LevelReader(new ChunkReader(column, file, room)));
        }
    }

    @Override
    public void start(Iterator<ChunkStart> starts) {
        for (LevelReader column : columns) {
            column.start(starts.next());
        }
    }

    @Override
    public Vector read(int rows) throws IOException {
        for (LevelReader column : columns) {
            column.read(rows);
        }
        nextColumn = 0;
        return assemble(shape, new Slots(0, 0), rows);
    }

    @Override
    public void close() {
        for (LevelReader column : columns) {
            column.chunk().close();
        }
    }

    private Vector assemble(Shape part, Slots slots, int size) {
        return switch (part) {
            case Shape.Absent absent -> Values.constant(absent.type(), null, size);
            case Shape.Column column -> {
                boolean[] nulls = nulls(slots, size, column.leaf().storage().maxDefinition());
                yield columns.get(nextColumn++).chunk().finish(size, nulls);
            }
            case Shape.Struct struct -> struct(struct, slots, size);
            case Shape.Variant variant -> Shredded.assemble(struct(variant.parts(), slots, size), variant.type());
            case Shape.Sequence sequence -> sequence(sequence, slots, size);
        };
    }

    private StructVector struct(Shape.Struct struct, Slots slots, int size) {
        boolean[] nulls = nulls(slots, size, struct.definition());
        List<Vector> fields = new ArrayList<>();
        for (Shape part : struct.parts()) {
            fields.add(assemble(part, slots, size));
        }
        return new StructVector(size, fields.subList(0, struct.width()), nulls);
    }

    private Vector sequence(Shape.Sequence sequence, Slots slots, int size) {
        boolean[] nulls = nulls(slots, size, sequence.definition());
        Slots elements = new Slots(slots.repetition() + 1, sequence.definition() + 1);
        LevelReader levels = columns.get(nextColumn);
        int[] offsets = new int[size + 1];
        int count = 0;
        for (int entry = 0, slot = 0; entry < levels.size(); entry++) {
            slot += slots.begunBy(levels, entry) ? 1 : 0;
            count += elements.begunBy(levels, entry) ? 1 : 0;
            offsets[slot] = count;
        }
        Vector values = assemble(sequence.element(), elements, count);
        // Some writers declare keys optional.
        if (sequence.isMap() && count > 0 && ((StructVector) values).field(0).nulls() != null) {
            throw ParquetFault.corrupt("a map has a NULL key");
        }
        return new ArrayVector(size, values, offsets, nulls);
    }

    /** Which slots are not defined up to {@code definition}, by the levels of the next column. */
    private boolean @Nullable [] nulls(Slots slots, int size, int definition) {
        LevelReader levels = columns.get(nextColumn);
        boolean[] nulls = new boolean[size];
        int slot = 0;
        for (int entry = 0; entry < levels.size(); entry++) {
            if (slots.begunBy(levels, entry)) {
                if (slot == size) {
                    throw LevelReader.inconsistent();
                }
                nulls[slot++] = levels.definition(entry) < definition;
            }
        }
        if (slot != size) {
            throw LevelReader.inconsistent();
        }
        return Nulls.ifAny(nulls, size);
    }
}
