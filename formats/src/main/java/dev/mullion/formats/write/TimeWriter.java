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
import dev.mullion.time.text.DateText;
import dev.mullion.time.text.Digits;
import dev.mullion.time.text.TimestampText;
import java.util.Objects;

/** Prints dates or timestamps in the pattern of a format's options, or else in Spark's form of ISO 8601. */
public final class TimeWriter {
    /** The days whose years have four digits, which are printed without a pattern's steps. */
    private static final int FIRST_DAY = -719_162;

    private static final int LAST_DAY = 2_932_896;
    private static final long MICROS_PER_MINUTE = 60_000_000;

    private final DatetimePrinter usual;
    private final DatetimePrinter exact;
    private final boolean isIso;
    private final boolean isInstant;
    private final boolean keepsMicros;
    private final Zone zone;

    /** With {@code keepsMicros}, that form has six places wherever Spark's three would lose a part of the value. */
    public TimeWriter(DataType type, FormatOptions options, boolean keepsMicros) {
        usual = options.printerFor(type);
        isInstant = type == ScalarType.TIMESTAMP;
        isIso = options.get(Objects.requireNonNull(FormatOptions.patternOption(type))) == null;
        this.keepsMicros = keepsMicros && isIso;
        exact = this.keepsMicros
                ? DatetimePrinter.of("yyyy-MM-dd'T'HH:mm:ss.SSSSSS" + (isInstant ? "XXXXX" : ""))
                : usual;
        zone = isInstant ? options.zone() : Zone.UTC;
    }

    public int maxLength() {
        return Math.max(exact.maxLength(), TimestampText.MAX_LENGTH);
    }

    /** Writes a value that is not NULL, and returns the position after it. */
    public int print(FlatVector values, int row, byte[] out, int position) {
        if (values instanceof IntVector dates) {
            int date = dates.values()[row];
            return isPlain(date) ? DateText.print(date, out, position) : usual.printDate(date, out, position);
        }
        long instant = ((LongVector) values).values()[row];
        long offset = zone.offsetAt(instant);
        int date = Micros.date(instant, offset);
        int micro = Micros.microOfSecond(instant);
        boolean needsMicros = keepsMicros && micro % Micros.PER_MILLISECOND != 0;
        if (!isPlain(date) || offset % MICROS_PER_MINUTE != 0) {
            return (needsMicros ? exact : usual).print(instant, zone, out, position);
        }
        int second = Micros.secondOfDay(instant, offset);
        int end = two('T', second / 3600, out, DateText.print(date, out, position));
        end = two(':', second % 60, out, two(':', second / 60 % 60, out, end));
        end = two('.', micro / 10_000, out, end);
        Digits.writeFour(micro % 10_000, out, end);
        end += needsMicros ? 4 : 1;
        return isInstant ? printOffset((int) (offset / MICROS_PER_MINUTE), out, end) : end;
    }

    public BytesVector print(FlatVector values) {
        BytesBuilder texts = new BytesBuilder(values.size(), values.size() * TimestampText.MAX_LENGTH);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                texts.advanceTo(print(values, row, texts.reserve(maxLength()), texts.position()));
            }
            texts.endRow();
        }
        return texts.build(values.nulls());
    }

    private boolean isPlain(int date) {
        return isIso && date >= FIRST_DAY && date <= LAST_DAY;
    }

    private static int printOffset(int minutes, byte[] out, int position) {
        if (minutes == 0) {
            out[position] = 'Z';
            return position + 1;
        }
        return two(
                ':', Math.abs(minutes) % 60, out, two(minutes < 0 ? '-' : '+', Math.abs(minutes) / 60, out, position));
    }

    private static int two(char mark, int value, byte[] out, int position) {
        out[position] = (byte) mark;
        Digits.writeTwo(value, out, position + 1);
        return position + 3;
    }
}
