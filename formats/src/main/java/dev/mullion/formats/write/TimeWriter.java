package dev.mullion.formats.write;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.formats.FormatOptions;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import dev.mullion.time.pattern.DatetimePrinter;

/** Prints dates or timestamps in the pattern of a format's options, or else in Spark's form of ISO 8601. */
public final class TimeWriter {
    private final DatetimePrinter usual;
    private final DatetimePrinter fine;
    private final Zone zone;

    /** With {@code keepsMicros}, that form has six places wherever Spark's three would lose a part of the value. */
    public TimeWriter(DataType type, FormatOptions options, boolean keepsMicros) {
        usual = options.printerFor(type);
        boolean isInstant = type == ScalarType.TIMESTAMP;
        fine = !keepsMicros || type == ScalarType.DATE || options.get(isInstant ? "timestampFormat" : "timestampNTZFormat") != null
                ? usual
                : DatetimePrinter.of("yyyy-MM-dd'T'HH:mm:ss.SSSSSS" + (isInstant ? "XXXXX" : ""));
        zone = isInstant ? options.zone() : Zone.UTC;
    }

    public static boolean takes(DataType type) {
        return type == ScalarType.DATE || type == ScalarType.TIMESTAMP || type == ScalarType.TIMESTAMP_NTZ;
    }

    public int maxLength() {
        return fine.maxLength();
    }

    /** Writes a value that is not NULL, and returns the position after it. */
    public int print(FlatVector values, int row, byte[] out, int position) {
        if (values instanceof IntVector dates) {
            return usual.printDate(dates.values()[row], out, position);
        }
        long micros = ((LongVector) values).values()[row];
        return (micros % Micros.PER_MILLISECOND == 0 ? usual : fine).print(micros, zone, out, position);
    }

    public BytesVector print(FlatVector values) {
        BytesBuilder texts = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                texts.advanceTo(print(values, row, texts.reserve(maxLength()), texts.position()));
            }
            texts.endRow();
        }
        return texts.build(values.nulls());
    }
}
