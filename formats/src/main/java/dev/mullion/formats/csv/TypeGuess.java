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
    private final boolean pointMayGroup;
    private final Set<NumberShape> withPoint = EnumSet.noneOf(NumberShape.class);
    private final Set<NumberShape> withComma = EnumSet.noneOf(NumberShape.class);
    private final TimeSpellings.Remaining times;
    private boolean empty = true;
    private boolean booleans = true;
    private boolean fitsInt = true;
    private boolean fitsLong = true;
    private int digits;

    TypeGuess(CsvOptions options, Dialect dialect, TimeSpellings spellings) {
        prefersInt = !options.detectsAll();
        // Spreadsheets write semicolons in the countries where the comma is the decimal mark.
        pointMayGroup = options.detectsDelimiter() && dialect.delimiter().equals(";");
        if (!options.detectsDelimiter() || dialect.delimiter().equals(",")) {
            withComma.add(NumberShape.NONE);
        }
        times = spellings.new Remaining();
    }

    /** Takes a value that is not NULL into account. */
    void add(byte[] text, int start, int end) {
        empty = false;
        booleans = booleans && ValueParser.isBoolean(text, start, end);
        if (!withComma.contains(NumberShape.NONE)) {
            withComma.add(NumberShape.of(text, start, end, ','));
        }
        if (!withPoint.contains(NumberShape.NONE)) {
            NumberShape shape = NumberShape.of(text, start, end, '.');
            withPoint.add(shape);
            if (shape == NumberShape.WHOLE || shape == NumberShape.LONG_WHOLE) {
                addWhole(text, start, end);
            }
        }
        times.keepThoseOf(text, start, end);
    }

    Column column(String name) {
        if (empty) {
            return Column.text(name);
        }
        DataType type = booleans ? ScalarType.BOOLEAN : numberType(withPoint, pointMayGroup);
        if (type != null) {
            return new Column(name, type, null, false, true);
        }
        if (numberType(withComma, true) == ScalarType.DOUBLE) {
            return new Column(name, ScalarType.DOUBLE, null, true, true);
        }
        return times.column(name);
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

    private @Nullable DataType numberType(Set<NumberShape> shapes, boolean markMayGroup) {
        boolean fractions = shapes.contains(NumberShape.FRACTION);
        boolean doubtful = shapes.contains(NumberShape.FRACTION_OR_THOUSANDS);
        if (shapes.contains(NumberShape.NONE) || (doubtful && markMayGroup && !fractions)) {
            return null;
        }
        if (fractions || doubtful) {
            return shapes.contains(NumberShape.LONG_WHOLE) ? null : ScalarType.DOUBLE;
        }
        if (fitsLong) {
            return fitsInt && prefersInt ? ScalarType.INT : ScalarType.BIGINT;
        }
        return digits > DecimalType.MAX_PRECISION ? null : new DecimalType(digits, 0);
    }
}
