package dev.mullion.driver.result;

import dev.mullion.columns.type.StructType;
import java.sql.Struct;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A STRUCT, whose fields are converted when they are asked for. */
record StructValue(List<?> fields, StructType type, JdbcValues values) implements Struct {
    @Override
    public String getSQLTypeName() {
        return type.sql();
    }

    @Override
    public @Nullable Object[] getAttributes() {
        @Nullable Object[] attributes = new Object[fields.size()];
        for (int i = 0; i < attributes.length; i++) {
            attributes[i] = values.toObject(fields.get(i), type.fields().get(i).type());
        }
        return attributes;
    }

    @Override
    public @Nullable Object[] getAttributes(Map<String, Class<?>> unused) {
        return getAttributes();
    }

    @Override
    public String toString() {
        return values.text(fields, type);
    }
}
