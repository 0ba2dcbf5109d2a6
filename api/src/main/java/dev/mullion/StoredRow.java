package dev.mullion;

import dev.mullion.columns.type.StructType;
import dev.mullion.planner.catalog.TypeSql;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import dev.mullion.stream.runtime.stored.StoredBy;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row in a job's state: its schema as SQL, or no text if it has none, and its values. Which fields are nullable is not kept. */
final class StoredRow implements StoredBy.Codec {
    /** Most rows have the schema of the one before. */
    private volatile Map.Entry<StructType, String> last = Map.entry(new StructType(), TypeSql.of(new StructType()));

    @Override
    public void write(Object value, ObjectWriter out) {
        Row row = (Row) value;
        StructType schema = row.schema();
        out.writeLabel(schema == null ? "" : textOf(schema));
        out.writeCount(row.size());
        for (int i = 0; i < row.size(); i++) {
            out.writePart(row.get(i));
        }
    }

    @Override
    public Object read(ObjectReader in) {
        String text = in.readLabel();
        @Nullable Object[] values = new Object[in.readCount()];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.readPart();
        }
        return new Row(text.isEmpty() ? null : schemaOf(text), values);
    }

    private String textOf(StructType schema) {
        Map.Entry<StructType, String> known = last;
        if (!known.getKey().equals(schema)) {
            known = Map.entry(schema, TypeSql.of(schema));
            last = known;
        }
        return known.getValue();
    }

    private StructType schemaOf(String text) {
        Map.Entry<StructType, String> known = last;
        if (!known.getValue().equals(text)) {
            known = Map.entry((StructType) DataTypes.parse(text), text);
            last = known;
        }
        return known.getKey();
    }
}
