package dev.mullion.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mullion.columns.vector.FlatVector;
import java.io.IOException;

/** Writes values of one type. */
interface ValueWriter {
    /** Writes a value that is not NULL. */
    void write(FlatVector values, int row, JsonGenerator json) throws IOException;

    default void writeOrNull(FlatVector values, int row, JsonGenerator json) throws IOException {
        if (values.isNull(row)) {
            json.writeNull();
        } else {
            write(values, row, json);
        }
    }
}
