package dev.mullion.formats;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the column that holds the text of malformed records, and is NULL for the others. */
public final class CorruptRecords {
    private final List<@Nullable String> texts = new ArrayList<>();

    public static String columnName(FormatOptions options) {
        return options.get("columnNameOfCorruptRecord", "_corrupt_record");
    }

    /** The position of the column, or -1. */
    public static int indexIn(StructType schema, FormatOptions options) {
        String name = columnName(options);
        int index = schema.names().indexOf(name);
        if (index >= 0 && schema.fields().get(index).type() != ScalarType.STRING) {
            throw new Condition("INVALID_CORRUPT_RECORD_TYPE", "42804")
                    .error("The column %s takes the text of malformed records, so it must be a STRING.", name);
        }
        return index;
    }

    public void set(int row, Bytes record) {
        padTo(row + 1);
        texts.set(row, record.toString());
    }

    /** The column for so many rows. It then starts again. */
    public FlatVector take(int size) {
        padTo(size);
        FlatVector column = Values.toVector(ScalarType.STRING, texts);
        texts.clear();
        return column;
    }

    private void padTo(int size) {
        while (texts.size() < size) {
            texts.add(null);
        }
    }
}
