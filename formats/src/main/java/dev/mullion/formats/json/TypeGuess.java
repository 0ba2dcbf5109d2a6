package dev.mullion.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.text.Appearance;
import dev.mullion.formats.text.TimeParser;
import dev.mullion.time.Micros;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The narrowest type that holds all the values seen at one place. Values of different kinds make it STRING. */
final class TypeGuess {
    /** What lies deeper is kept as JSON text. */
    private static final int MAX_DEPTH = 100;

    private static final int NUMBERS = 1 << Tape.WHOLE | 1 << Tape.FRACTION;
    private static final int LONG_DIGITS = 19;
    private static final int LONGEST_EXAMPLE = 200;

    /** Spark's width for a BIGINT that meets a decimal. */
    private static final int LONG_AS_DECIMAL = 20;

    private final Inference inference;
    private final int depth;
    private final KeyIndex keys = new KeyIndex();
    private final List<String> names = new ArrayList<>();
    private final List<TypeGuess> fields = new ArrayList<>();
    private @Nullable TypeGuess element;
    private @Nullable String firstText;

    /** A bit for each kind of token seen. */
    private int kinds;

    private boolean allDates;
    private boolean allTimestamps;
    private boolean hasLong;
    private boolean hasInexactWhole;
    private boolean hasDouble;

    /** The digits before and after the point of the numbers that need a decimal. */
    private long wholeDigits;

    private long scale;

    TypeGuess(Inference inference, int depth) {
        this.inference = inference;
        this.depth = depth;
        allDates = inference.dates != null;
        allTimestamps = inference.timestamps != null;
    }

    void add(Tape tape, int token) {
        int kind = tape.kind(token);
        if (kind == Tape.NULL) {
            return;
        }
        if (depth == MAX_DEPTH || (inference.primitivesAsString && kind < Tape.STRING)) {
            kinds |= 1 << Tape.STRING;
            allDates = false;
            allTimestamps = false;
            return;
        }
        // Spark's function sees no type in an empty string.
        if (inference.purpose == Inference.Purpose.FUNCTION && tape.start(token) == tape.end(token)) {
            return;
        }
        if (kind == Tape.STRING && inference.takesQuotedDecimals() && addDecimal(tape.bytes(token))) {
            kinds |= 1 << Tape.FRACTION;
            return;
        }
        kinds |= 1 << kind;
        switch (kind) {
            case Tape.OBJECT -> addObject(tape, token);
            case Tape.ARRAY -> addArray(tape, token);
            case Tape.STRING -> addString(tape.text(), tape.start(token), tape.end(token));
            case Tape.WHOLE -> addWhole(tape.text(), tape.start(token), tape.end(token));
            case Tape.FRACTION -> hasDouble = hasDouble || !inference.prefersDecimal || !addDecimal(tape.bytes(token));
            default -> {}
        }
    }

    /** Takes into account what was seen at the same place in later rows. */
    void merge(TypeGuess later) {
        kinds |= later.kinds;
        allDates &= later.allDates;
        allTimestamps &= later.allTimestamps;
        hasLong |= later.hasLong;
        hasInexactWhole |= later.hasInexactWhole;
        hasDouble |= later.hasDouble;
        wholeDigits = Math.max(wholeDigits, later.wholeDigits);
        scale = Math.max(scale, later.scale);
        firstText = firstText == null ? later.firstText : firstText;
        if (later.element != null) {
            element = element == null ? new TypeGuess(inference, depth + 1) : element;
            element.merge(later.element);
        }
        Map<String, TypeGuess> known = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            known.put(names.get(i), fields.get(i));
        }
        for (int i = 0; i < later.names.size(); i++) {
            known.computeIfAbsent(later.names.get(i), this::addField).merge(later.fields.get(i));
        }
    }

    /** Says why places that a person would take for numbers or dates are STRING. */
    void explain(String path, List<String> notices) {
        if (firstText != null && type() == ScalarType.STRING) {
            String start = "the column `%s` stays text, because %s".formatted(path, TextErrors.shown(firstText));
            if ((kinds & NUMBERS) != 0) {
                notices.add(start + " is a string, and other values are numbers. try_cast gives the numbers.");
            } else if (inference.dates != null && Appearance.of(firstText) == Appearance.DATE) {
                notices.add(start + " or a later value is not an ISO date. Declare the columns, with the option"
                        + " dateFormat or timestampFormat.");
            }
        }
        if (kinds == 1 << Tape.OBJECT) {
            for (int i = 0; i < names.size(); i++) {
                fields.get(i).explain(path.isEmpty() ? names.get(i) : path + "." + names.get(i), notices);
            }
        }
    }

    /** The type, or null for a field that is left out, as Spark leaves out objects that never have a key. */
    @Nullable
    DataType type() {
        if (kinds == 0) {
            return inference.dropsNullFields ? null : ScalarType.STRING;
        }
        if ((kinds & ~NUMBERS) == 0) {
            return numberType();
        }
        return switch (kinds) {
            case 1 << Tape.BOOLEAN -> ScalarType.BOOLEAN;
            case 1 << Tape.STRING ->
                allDates ? ScalarType.DATE : allTimestamps ? ScalarType.TIMESTAMP : ScalarType.STRING;
            case 1 << Tape.ARRAY -> {
                DataType type = Objects.requireNonNull(element).type();
                yield type == null ? null : new ArrayType(type, true);
            }
            case 1 << Tape.OBJECT -> {
                StructType struct = struct();
                yield !struct.fields().isEmpty()
                        ? struct
                        : inference.purpose == Inference.Purpose.PATH_ONLY ? ScalarType.STRING : null;
            }
            default -> ScalarType.STRING;
        };
    }

    /** The fields of the objects seen. */
    StructType struct() {
        List<Field> typed = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            DataType type = fields.get(i).type();
            if (type != null) {
                typed.add(new Field(names.get(i), type, true));
            }
        }
        if (inference.purpose != Inference.Purpose.PATH_ONLY) {
            typed.sort(Comparator.comparing(Field::name));
        }
        return new StructType(typed);
    }

    private DataType numberType() {
        boolean keepsDigits = inference.purpose != Inference.Purpose.FUNCTION;
        if (!hasDouble && wholeDigits + scale == 0) {
            return ScalarType.BIGINT;
        }
        long precision = Math.max(wholeDigits, hasLong ? LONG_AS_DECIMAL : 0) + scale;
        if (hasDouble || precision > DecimalType.MAX_PRECISION) {
            return keepsDigits && hasInexactWhole ? ScalarType.STRING : ScalarType.DOUBLE;
        }
        // Rows after the sample may have longer ids.
        return new DecimalType(
                inference.purpose == Inference.Purpose.PATH_ONLY ? DecimalType.MAX_PRECISION : (int) precision,
                (int) scale);
    }

    private void addObject(Tape tape, int object) {
        int position = 0;
        for (int key = Tape.first(object); key < tape.next(object); key = tape.nextKey(key)) {
            int index = keys.find(tape, key, position++);
            TypeGuess field =
                    index == KeyIndex.ABSENT ? addField(tape.bytes(key).toString()) : fields.get(index);
            field.add(tape, Tape.valueOf(key));
        }
    }

    private TypeGuess addField(String name) {
        inference.countField();
        keys.put(name, names.size());
        names.add(name);
        fields.add(new TypeGuess(inference, depth + 1));
        return fields.getLast();
    }

    private void addArray(Tape tape, int array) {
        if (element == null) {
            element = new TypeGuess(inference, depth + 1);
        }
        for (int token = Tape.first(array); token < tape.next(array); token = tape.next(token)) {
            element.add(tape, token);
        }
    }

    private void addString(byte[] text, int start, int end) {
        if (firstText == null) {
            firstText = new String(text, start, Math.min(end - start, LONGEST_EXAMPLE), UTF_8);
        }
        allDates = allDates && parses(inference.dates, text, start, end);
        allTimestamps = allTimestamps && parses(inference.timestamps, text, start, end);
    }

    private static boolean parses(@Nullable TimeParser parser, byte[] text, int start, int end) {
        return parser != null && parser.tryParse(text, start, end) != Micros.INVALID;
    }

    private void addWhole(byte[] text, int start, int end) {
        int digits = WordParser.digits(text, start, end);
        hasInexactWhole |= digits > WordParser.EXACT_DIGITS;
        if (digits < LONG_DIGITS || (digits == LONG_DIGITS && fitsLong(text, start, end))) {
            hasLong = true;
        } else {
            wholeDigits = Math.max(wholeDigits, digits);
        }
    }

    private static boolean fitsLong(byte[] text, int start, int end) {
        return new BigInteger(new String(text, start, end - start, UTF_8)).bitLength() < Long.SIZE;
    }

    private boolean addDecimal(Bytes text) {
        try {
            BigDecimal value = new BigDecimal(text.toString());
            wholeDigits = Math.max(wholeDigits, (long) value.precision() - value.scale());
            scale = Math.max(scale, value.scale());
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }
}
