package dev.mullion.formats.write;

/**
 * Prints the dates or timestamps of a text file. Without a pattern it gives Spark's form of ISO 8601, but with six places
 * where Spark's three would lose a part of the value.
 */
public final class TimeWriter {
    private final DatetimePrinter usual;
    private final DatetimePrinter fine;
    private final Zone zone;

    public TimeWriter(DataType type, FormatOptions options) {
        usual = options.printerFor(type);
        boolean isInstant = type == ScalarType.TIMESTAMP;
        fine = type == ScalarType.DATE || options.get(isInstant ? "timestampFormat" : "timestampNTZFormat") != null
                ? usual
                : DatetimePrinter.of("yyyy-MM-dd'T'HH:mm:ss.SSSSSS" + (isInstant ? "XXX" : ""));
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
