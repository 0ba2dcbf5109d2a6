package dev.mullion.formats.parquet.page;

import java.io.Serializable;
import org.apache.parquet.format.Type;

/**
 * How a column's entries are stored, whatever they mean.
 *
 * @param fixedLength the length of each value of a {@code FIXED_LEN_BYTE_ARRAY}
 * @param maxRepetition the number of lists around the value
 * @param maxDefinition the definition level of an entry that has a value
 */
public record Storage(Type type, int fixedLength, int maxRepetition, int maxDefinition) implements Serializable {
    /** The bytes that each plain value takes, or the least that it can take if they differ. */
    int width() {
        return switch (type) {
            case BOOLEAN -> 0;
            case INT32, FLOAT, BYTE_ARRAY -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> fixedLength;
        };
    }
}
