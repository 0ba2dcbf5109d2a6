package dev.mullion.formats.csv;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.Values;
import dev.mullion.time.Zone;
import org.jspecify.annotations.Nullable;

/** Reads one value as a CSV field is read, for text that stands elsewhere, such as in the name of a folder. */
public final class CsvValue {
    private CsvValue() {}

    public static boolean canRead(DataType type) {
        return type instanceof DecimalType
                || (type instanceof ScalarType && type != ScalarType.NULL && type.isOrderable());
    }

    /** The value boxed as {@link Values} does, or null if the text is no value of the type. */
    public static @Nullable Object parse(String text, DataType type, Zone zone) {
        Cells cell = Cells.of(Bytes.of(text));
        Converter converter = Converter.of(new Column("", type, null, null, false), zone);
        return Values.get(converter.convert(cell, null, row -> {}), 0, type);
    }
}
