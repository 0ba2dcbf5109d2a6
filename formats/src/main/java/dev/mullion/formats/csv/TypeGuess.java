package dev.mullion.formats.csv;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.formats.text.Ascii;
import dev.mullion.formats.text.BadText;
import dev.mullion.formats.text.NumberText;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The narrowest type that holds all the values seen in a column and alters none of them. */
final class TypeGuess {
    private final boolean prefersInt;
    private final boolean takesDividedThousands;
    private final boolean takesDecimalComma;
    private final boolean pointMayDivideThousands;
    private final Set<NumberShape> asWritten = EnumSet.noneOf(NumberShape.class);
    private final Set<NumberShape> withPoint = EnumSet.noneOf(NumberShape.class);
    private final Set<NumberShape> withComma = EnumSet.noneOf(NumberShape.class);
    private final byte[] plain = new byte[Numerals.MAX_LENGTH];
    private final TimeSpellings.Remaining times;
    private boolean empty = true;
    private boolean booleans = true;
    private boolean fitsInt = true;
    private boolean fitsLong = true;
    private boolean readingsDiffer;
    private int digits;

    TypeGuess(CsvOptions options, Dialect dialect, TimeSpellings spellings) {
        prefersInt = !options.detectsAll();
        takesDecimalComma = options.detectsDelimiter() && !dialect.delimiter().equals(",");
        takesDividedThousands = options.detectsAll() || takesDecimalComma;
        // Spreadsheets write semicolons in the countries where the comma is the decimal mark.
        pointMayDivideThousands = takesDecimalComma && dialect.delimiter().equals(";");
        times = spellings.new Remaining();
    }

    /** Takes a value that is not NULL into account. */
    void add(byte[] text, int start, int end) {
        empty = false;
        booleans = booleans && ValueParser.isBoolean(text, start, end);
        NumberShape shape = NumberShape.NONE;
        if (!asWritten.contains(NumberShape.NONE)) {
            shape = NumberShape.of(text, start, end);
            asWritten.add(shape);
        }
        if (shape == NumberShape.WHOLE || shape == NumberShape.LONG_WHOLE) {
            addWhole(text, start, end);
            withPoint.add(shape);
            withComma.add(shape);
        } else if (takesDividedThousands) {
            // 1,234 and 1.234 mean one thing with a decimal point and another with a decimal comma.
            readingsDiffer |= add(withPoint, Numerals.POINT, text, start, end)
                    != add(withComma, Numerals.COMMA, text, start, end);
        }
        times.keepThoseOf(text, start, end);
    }

    Column column(String name) {
        if (empty) {
            return Column.text(name);
        }
        boolean ambiguous =
                readingsDiffer && !withPoint.contains(NumberShape.NONE) && !withComma.contains(NumberShape.NONE);
        DataType type = booleans ? ScalarType.BOOLEAN : plainNumberType();
        if (type != null && !(ambiguous && pointMayDivideThousands)) {
            return new Column(name, type, null, null, true);
        }
        if (!ambiguous && areDoubles(withPoint)) {
            return new Column(name, ScalarType.DOUBLE, null, Numerals.POINT, true);
        }
        if (!ambiguous && takesDecimalComma && areDoubles(withComma)) {
            return new Column(name, ScalarType.DOUBLE, null, Numerals.COMMA, true);
        }
        return times.column(name);
    }

    /** Gives the length of the value once its thousands are undivided. */
    private int add(Set<NumberShape> shapes, Numerals numerals, byte[] text, int start, int end) {
        if (shapes.contains(NumberShape.NONE)) {
            return 0;
        }
        int length = numerals.toPlain(text, start, end, plain);
        shapes.add(NumberShape.of(plain, 0, length));
        return length;
    }

    private void addWhole(byte[] text, int start, int end) {
        int last = Ascii.trimEnd(text, start, end);
        int first = Ascii.trimStart(text, start, last);
        digits = Math.max(digits, last - first - (Ascii.isDigit(text[first]) ? 0 : 1));
        if (fitsLong) {
            try {
                long value = NumberText.parseLong(text, first, last);
                fitsInt &= value == (int) value;
            } catch (BadText e) {
                fitsLong = false;
            }
        }
    }

    /** Without a fraction among them, 100,200,300 and 192.168.100.200 need be no numbers. */
    private static boolean areDoubles(Set<NumberShape> shapes) {
        return shapes.contains(NumberShape.FRACTION)
                && !shapes.contains(NumberShape.NONE)
                && !shapes.contains(NumberShape.LONG_WHOLE);
    }

    private @Nullable DataType plainNumberType() {
        if (asWritten.contains(NumberShape.NONE) || asWritten.contains(NumberShape.FRACTION)) {
            return areDoubles(asWritten) ? ScalarType.DOUBLE : null;
        }
        if (fitsLong) {
            return fitsInt && prefersInt ? ScalarType.INT : ScalarType.BIGINT;
        }
        return digits > DecimalType.MAX_PRECISION ? null : new DecimalType(digits, 0);
    }
}
