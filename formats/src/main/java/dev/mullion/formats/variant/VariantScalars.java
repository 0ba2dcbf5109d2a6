package dev.mullion.formats.variant;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.parquet.variant.Variant;

/** The SQL values that the scalars of a VARIANT stand for. */
public final class VariantScalars {
    private VariantScalars() {}

    /** The type of a value that is no array and no object. Every whole number is a BIGINT. */
    public static DataType typeOf(Variant scalar) {
        return switch (scalar.getType()) {
            case NULL -> ScalarType.NULL;
            case BOOLEAN -> ScalarType.BOOLEAN;
            case BYTE, SHORT, INT, LONG -> ScalarType.BIGINT;
            case FLOAT -> ScalarType.FLOAT;
            case DOUBLE -> ScalarType.DOUBLE;
            case DECIMAL4, DECIMAL8, DECIMAL16 -> {
                BigDecimal decimal = decimal(scalar);
                yield new DecimalType(Math.max(decimal.precision(), decimal.scale()), decimal.scale());
            }
            case STRING, UUID -> ScalarType.STRING;
            case BINARY -> ScalarType.BINARY;
            case DATE -> ScalarType.DATE;
            case TIMESTAMP_TZ -> ScalarType.TIMESTAMP;
            case TIMESTAMP_NTZ -> ScalarType.TIMESTAMP_NTZ;
            case TIME, TIMESTAMP_NANOS_TZ, TIMESTAMP_NANOS_NTZ, ARRAY, OBJECT -> throw unsupported(scalar);
        };
    }

    /** A scalar that is not null, boxed as {@link dev.mullion.columns.vector.Values} does for its type. */
    public static Object valueOf(Variant scalar) {
        return switch (scalar.getType()) {
            case BOOLEAN -> scalar.getBoolean();
            case BYTE, SHORT, INT, LONG, TIMESTAMP_TZ, TIMESTAMP_NTZ -> scalar.getLong();
            case FLOAT -> (double) scalar.getFloat();
            case DOUBLE -> scalar.getDouble();
            case DECIMAL4, DECIMAL8, DECIMAL16 -> decimal(scalar);
            case STRING -> scalar.getString();
            case UUID -> scalar.getUUID().toString();
            case BINARY -> {
                ByteBuffer stored = scalar.getBinary();
                byte[] binary = new byte[stored.remaining()];
                stored.get(binary);
                yield binary;
            }
            case DATE -> scalar.getInt();
            case NULL, TIME, TIMESTAMP_NANOS_TZ, TIMESTAMP_NANOS_NTZ, ARRAY, OBJECT -> throw unsupported(scalar);
        };
    }

    /** Spark drops the zeros at the end of the fraction. */
    private static BigDecimal decimal(Variant scalar) {
        BigDecimal stripped = scalar.getDecimal().stripTrailingZeros();
        BigDecimal decimal = stripped.scale() < 0 ? stripped.setScale(0) : stripped;
        if (Math.max(decimal.precision(), decimal.scale()) > DecimalType.MAX_PRECISION) {
            throw Variants.malformed();
        }
        return decimal;
    }

    private static MullionException unsupported(Variant scalar) {
        return Variants.UNKNOWN_TYPE.error(
                "A VARIANT holds a value of the type %s, which is not supported.", scalar.getType());
    }
}
