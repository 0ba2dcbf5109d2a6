package dev.mullion.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.text.NumberText;
import dev.mullion.formats.variant.VariantEncoder;
import dev.mullion.formats.variant.VariantScalars;
import dev.mullion.formats.variant.Variants;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.variant.Variant;

/** Converts between JSON and VARIANT. An instance reads one text after another, on one thread. */
public final class VariantJson {
    private static final int LONG_DIGITS = 18;
    private static final DateTimeFormatter LOCAL = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter ZONED = new DateTimeFormatterBuilder()
            .append(LOCAL)
            .appendOffset("+HH:MM", "+00:00")
            .toFormatter(Locale.ROOT);

    private final Scanner scanner = Scanner.ofArguments(Set.of());
    private final VariantEncoder encoder = new VariantEncoder();

    /** Appends the first value of a text to the current row, or raises {@link BadJson} and appends nothing. */
    public void parse(Bytes text, BytesBuilder out) {
        if (!scanner.scan(text.array(), text.start(), text.end())) {
            throw new BadJson(BadJson.Fault.EXTENT, 0, "the text holds no JSON value");
        }
        append(scanner.tape(), Tape.ROOT, encoder, out);
    }

    /** The JSON text of each value, with its timestamps in the zone. */
    public static BytesVector print(Vector variants, Zone zone) {
        FormatOptions options = JsonOptions.of(Map.of("timeZone", zone.id()), Settings.DEFAULTS);
        return new JsonEncoder(ScalarType.VARIANT, options).encode(variants);
    }

    /** Appends a value of the tape. A key that an object has twice raises {@link BadJson}. */
    static void append(Tape tape, int token, VariantEncoder encoder, BytesBuilder out) {
        encoder.encode(() -> build(tape, token, encoder), out);
    }

    static ValueWriter writer(Zone zone) {
        return (values, row, json) -> Variants.checked(() -> {
            try {
                write(
                        Variants.get((BytesVector) values, row),
                        zone,
                        json,
                        json.getOutputContext().getNestingDepth());
                return json;
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    private static void build(Tape tape, int token, VariantEncoder out) {
        switch (tape.kind(token)) {
            case Tape.NULL -> out.writeNull();
            case Tape.BOOLEAN -> out.writeBoolean(tape.text()[tape.start(token)] == 't');
            case Tape.STRING -> out.writeString(tape.bytes(token));
            case Tape.ARRAY -> {
                VariantEncoder.Container elements = out.start();
                for (int element = Tape.first(token); element < tape.next(token); element = tape.next(element)) {
                    out.element(elements);
                    build(tape, element, out);
                }
                out.endArray(elements);
            }
            case Tape.OBJECT -> buildObject(tape, token, out);
            default -> buildNumber(tape.bytes(token), tape.kind(token) == Tape.WHOLE, out);
        }
    }

    private static void buildObject(Tape tape, int object, VariantEncoder out) {
        VariantEncoder.Container fields = out.start();
        for (int key = Tape.first(object); key < tape.next(object); key = tape.nextKey(key)) {
            if (!out.field(fields, tape.bytes(key).toString())) {
                throw new BadJson(
                        BadJson.Fault.VALUE, tape.origin(key), "the object has the key " + tape.quoted(key) + " twice");
            }

            build(tape, Tape.valueOf(key), out);
        }
        out.endObject(fields);
    }

    /** A number stays exact, unless it has an exponent or more digits than a decimal holds. */
    private static void buildNumber(Bytes number, boolean isWhole, VariantEncoder out) {
        if (isWhole && number.length() <= LONG_DIGITS) {
            out.writeWhole(NumberText.parseLong(number.array(), number.start(), number.end()));
            return;
        }
        BigDecimal exact = hasLetter(number) ? null : new BigDecimal(number.toString());
        if (exact == null || Math.max(exact.precision(), exact.scale()) > DecimalType.MAX_PRECISION) {
            out.writeDouble(NumberText.parseDouble(number.array(), number.start(), number.end()));
        } else if (isWhole && exact.unscaledValue().bitLength() < Long.SIZE) {
            out.writeWhole(exact.longValue());
        } else {
            out.writeDecimal(exact);
        }
    }

    private static boolean hasLetter(Bytes number) {
        for (int at = number.start(); at < number.end(); at++) {
            if (number.array()[at] > '9') {
                return true;
            }
        }
        return false;
    }

    private static void write(Variant value, Zone zone, JsonGenerator json, int depth) throws IOException {
        switch (value.getType()) {
            case NULL -> json.writeNull();
            case OBJECT -> {
                int below = Variants.below(depth);
                json.writeStartObject();
                for (int i = 0, count = value.numObjectElements(); i < count; i++) {
                    Variant.ObjectField field = value.getFieldAtIndex(i);
                    json.writeFieldName(field.key);
                    write(field.value, zone, json, below);
                }
                json.writeEndObject();
            }
            case ARRAY -> {
                int below = Variants.below(depth);
                json.writeStartArray();
                for (int i = 0, count = value.numArrayElements(); i < count; i++) {
                    write(value.getElementAtIndex(i), zone, json, below);
                }
                json.writeEndArray();
            }
            case FLOAT -> json.writeNumber(value.getFloat());
            case DATE -> json.writeString(LocalDate.ofEpochDay(value.getInt()).toString());
            case TIMESTAMP_TZ ->
                json.writeString(ZONED.format(Micros.toInstant(value.getLong()).atZone(zone.zoneId())));
            case TIMESTAMP_NTZ ->
                json.writeString(LOCAL.format(Micros.toInstant(value.getLong()).atZone(ZoneOffset.UTC)));
            default -> writeScalar(VariantScalars.valueOf(value), json);
        }
    }

    private static void writeScalar(Object value, JsonGenerator json) throws IOException {
        switch (value) {
            case Boolean truth -> json.writeBoolean(truth);
            case Long whole -> json.writeNumber(whole);
            case Double number -> json.writeNumber(number);
            case BigDecimal decimal -> json.writeNumber(decimal.toPlainString());
            case byte[] binary -> json.writeBinary(binary);
            default -> json.writeString((String) value);
        }
    }
}
