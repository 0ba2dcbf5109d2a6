package dev.mullion.formats.json;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.lines.TextErrors;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Parses and types strings as {@code from_json} and {@code schema_of_json} do. */
public final class JsonValues {
    private JsonValues() {}

    /** A struct, array, map or VARIANT for each text. NULL and blank text give NULL. The limit learns the bytes of the elements. */
    public static Vector parse(BytesVector texts, DataType type, Mode mode, FormatOptions options, LongConsumer limit) {
        return type instanceof StructType struct
                ? structs(texts, new JsonFormat(struct, JsonRules.FUNCTION, mode, options), limit)
                : collections(texts, type, mode, options, limit);
    }

    /** The type that Spark infers for one value. */
    public static DataType typeOf(String json, FormatOptions options) {
        Scanner scanner = Scanner.ofArguments(Extension.allowedBy(options));
        TypeGuess guess = new TypeGuess(new Inference(Inference.Purpose.FUNCTION, options), 0);
        Bytes text = Bytes.of(json);
        try {
            if (!scanner.scan(text.array(), text.start(), text.end())) {
                return ScalarType.STRING;
            }
        } catch (BadJson fault) {
            throw fault.at(TextErrors.shown(json));
        }
        guess.add(scanner.tape(), Tape.ROOT);
        StructType empty = new StructType(List.of());
        return Objects.requireNonNullElse(
                guess.type(),
                switch (scanner.tape().kind(Tape.ROOT)) {
                    case Tape.OBJECT -> empty;
                    case Tape.ARRAY -> new ArrayType(empty, true);
                    default -> ScalarType.STRING;
                });
    }

    private static Vector structs(BytesVector texts, JsonFormat format, LongConsumer limit) {
        JsonDecoder decoder = new JsonDecoder(
                format,
                IntStream.range(0, format.schema().fields().size()).boxed().toList());
        boolean[] nulls = new boolean[texts.size()];
        for (int row = 0; row < nulls.length; row++) {
            try {
                if (!texts.isNull(row)) {
                    decoder.add(texts.data(), texts.offsets()[row], texts.offsets()[row + 1]);
                }
            } catch (BadJson fault) {
                throw error(fault, texts.get(row));
            }
            limit.accept(decoder.elementBytes());
            if (decoder.size() == row) {
                decoder.addEmpty();
                nulls[row] = true;
            }
        }
        return new StructVector(nulls.length, List.of(decoder.take().columns()), Nulls.ifAny(nulls, nulls.length));
    }

    private static Vector collections(
            BytesVector texts, DataType type, Mode mode, FormatOptions options, LongConsumer limit) {
        Scanner scanner = Scanner.ofArguments(Extension.allowedBy(options));
        Conversion conversion = new Conversion(JsonRules.FUNCTION, options);
        JsonColumn values = conversion.column("", type);
        for (int row = 0; row < texts.size(); row++) {
            BadJson fault;
            conversion.startRecord();
            try {
                if (!texts.isNull(row) && scanner.scan(texts.data(), texts.offsets()[row], texts.offsets()[row + 1])) {
                    values.add(scanner.tape(), Tape.ROOT);
                    if (scanner.tape().kind(Tape.ROOT) == Tape.NULL && type != ScalarType.VARIANT) {
                        conversion.noteMisfit(scanner.tape(), Tape.ROOT, "", type);
                    }
                }
                fault = conversion.takeFault();
            } catch (BadJson e) {
                fault = e;
            }
            if (fault != null && mode == Mode.FAILFAST) {
                throw error(fault, texts.get(row));
            }
            limit.accept(conversion.elementBytes());
            if (values.size() == row) {
                values.addNull();
            }
        }
        return values.take();
    }

    private static MullionException error(BadJson fault, Bytes text) {
        return fault.at(TextErrors.shown(text)).hint(TextErrors.TO_GET_NULL);
    }
}
