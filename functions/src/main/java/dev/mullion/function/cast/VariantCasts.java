package dev.mullion.function.cast;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.json.JsonFormat;
import dev.mullion.formats.json.VariantJson;
import dev.mullion.formats.variant.VariantWriter;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.time.Zone;
import java.util.List;
import java.util.Optional;

/** The conversions to and from VARIANT. They do not depend on ANSI mode. */
public final class VariantCasts {
    private VariantCasts() {}

    /** The part of a VARIANT at a path, as a type that {@link VariantWriter#takes}. */
    public static Call get(String name, List<Expression> valueAndPath, DataType type, Zone zone, boolean raises) {
        // Any field or element can be missing, whatever the type says.
        DataType lenient = JsonFormat.nullable(type);
        return Call.of(name, lenient, new FromVariant(lenient, zone, raises), valueAndPath);
    }

    /** A value of a type that {@link VariantWriter#takes}, as a VARIANT. */
    public static Call encode(String name, Expression value) {
        return Call.of(name, ScalarType.VARIANT, new Encode(value.type()), value);
    }

    static Optional<Expression> convert(Expression value, DataType type, Conversion conversion) {
        if (type == ScalarType.VARIANT) {
            // An object does not keep the order of fields, so only to_variant_object makes one.
            boolean hasObjects = value.type().holds(part -> part instanceof StructType || part instanceof MapType);
            return VariantWriter.takes(value.type()) && !hasObjects
                    ? Optional.of(encode(Conversion.NAME, value))
                    : Optional.empty();
        }
        boolean isTry = conversion.ansi() && conversion.onFailure() != OnFailure.RAISE;
        return VariantWriter.takes(type)
                ? Optional.of(get(
                        Conversion.NAME,
                        List.of(value),
                        type,
                        conversion.context().zone(),
                        !isTry))
                : Optional.empty();
    }

    /** The text of a VARIANT inside an array, a map or a struct. Unlike a cast, it keeps the quotes of a string. */
    static Expression asPart(Expression value) {
        return Conversion.total(value, ScalarType.STRING, new Print());
    }

    private record Encode(DataType type) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return VariantWriter.encode(arguments.column(0).flatten(), type);
        }
    }

    private record Print() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return VariantJson.print(arguments.column(0), Zone.UTC);
        }
    }
}
