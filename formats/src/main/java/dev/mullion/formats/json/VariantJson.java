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
import dev.mullion.formats.variant.VariantScalars;
import dev.mullion.formats.variant.VariantWriter;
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
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantObjectBuilder;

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

    /** Appends the first value of a text to the current row, or raises {@link BadJson} and appends nothing. */
    public void parse(Bytes text, BytesBuilder out) {
        if (!scanner.scan(text.array(), text.start(), text.end())) {
            throw new BadJson(BadJson.Fault.EXTENT, 0, "the text holds no JSON value");
        }
        append(scanner.tape(), Tape.ROOT, out);
    }

    /** The JSON text of each value, with its timestamps in the zone. */
    public static BytesVector print(Vector variants, Zone zone) {
        FormatOptions options = JsonOptions.of(Map.of("timeZone", zone.id()), Settings.DEFAULTS);
        return new JsonEncoder(ScalarType.VARIANT, options).encode(variants);
    }

    /** Appends a value of the tape. A key that an object has twice raises {@link BadJson}. */
    static void append(Tape tape, int token, BytesBuilder out) {
        VariantBuilder builder = new VariantBuilder();
        build(tape, token, builder);
        Variants.append(builder, out);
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

    private static void build(Tape tape, int token, VariantBuilder out) {
        switch (tape.kind(token)) {
            case Tape.NULL -> out.appendNull();
            case Tape.BOOLEAN -> out.appendBoolean(tape.text()[tape.start(token)] == 't');
            case Tape.STRING -> out.appendString(tape.bytes(token).toString());
            case Tape.ARRAY -> {
                VariantBuilder elements = out.startArray();
                for (int element = Tape.first(token); element < tape.next(token); element = tape.next(element)) {
                    build(tape, element, elements);
                }
                out.endArray();
            }
            case Tape.OBJECT -> buildObject(tape, token, out);
            default -> buildNumber(tape.bytes(token), tape.kind(token) == Tape.WHOLE, out);
        }
    }

    private static void buildObject(Tape tape, int object, VariantBuilder out) {
        VariantObjectBuilder fields = out.startObject();
        Set<String> names = new HashSet<>();
        for (int key = Tape.first(object); key < tape.next(object); key = tape.nextKey(key)) {
            String name = tape.bytes(key).toString();
            if (!names.add(name)) {
                throw new BadJson(
                        BadJson.Fault.VALUE, tape.origin(key), "the object has the key " + tape.quoted(key) + " twice");
            }
            fields.appendKey(name);
            build(tape, Tape.valueOf(key), fields);
        }
        out.endObject();
    }

    /** A number stays exact, unless it has an exponent or more digits than a decimal holds. */
    private static void buildNumber(Bytes number, boolean isWhole, VariantBuilder out) {
        if (isWhole && number.length() <= LONG_DIGITS) {
            VariantWriter.writeWhole(NumberText.parseLong(number.array(), number.start(), number.end()), out);
            return;
        }
        BigDecimal exact = hasLetter(number) ? null : new BigDecimal(number.toString());
        if (exact == null || Math.max(exact.precision(), exact.scale()) > DecimalType.MAX_PRECISION) {
            out.appendDouble(NumberText.parseDouble(number.array(), number.start(), number.end()));
        } else if (isWhole && exact.unscaledValue().bitLength() < Long.SIZE) {
            VariantWriter.writeWhole(exact.longValue(), out);
        } else {
            out.appendDecimal(exact);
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
