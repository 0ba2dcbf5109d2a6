package dev.mullion.columns.vector;

import dev.mullion.columns.type.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Structs, as one vector for each field. A field of a null struct holds anything. */
public final class StructVector extends FlatVector {
    private final List<FlatVector> fields;

    public StructVector(int size, List<? extends Vector> fields, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.fields = fields.stream().map(Vector::flatten).toList();
    }

    public List<FlatVector> fields() {
        return fields;
    }

    /** One field, null wherever the struct is. */
    public FlatVector field(int index) {
        FlatVector field = fields.get(index);
        return nulls() == null ? field : field.withNulls(Nulls.union(nulls(), field.nulls(), size));
    }

    @Override
    public Layout layout() {
        return Layout.STRUCT;
    }

    @Override
    public StructVector withNulls(boolean @Nullable [] flags) {
        return new StructVector(size, fields, flags);
    }

    @Override
    StructVector take(int[] rows, int from, int count, boolean @Nullable [] flags) {
        return new StructVector(
                count,
                fields.stream().map(field -> field.take(rows, from, count)).toList(),
                flags);
    }

    @Override
    StructVector concat(List<FlatVector> parts, int total, boolean @Nullable [] flags) {
        List<Vector> joined = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            int index = i;
            joined.add(Vectors.concat(parts.stream()
                    .map(part -> ((StructVector) part).fields.get(index))
                    .toList()));
        }
        return new StructVector(total, joined, flags);
    }
}
