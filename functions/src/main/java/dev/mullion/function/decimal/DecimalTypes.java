package dev.mullion.function.decimal;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;

/** Spark's choice of a decimal type for other numbers and for results that would need more than 38 digits. */
public final class DecimalTypes {
    /** What a string or a NULL becomes where any decimal is wanted. */
    public static final DecimalType DEFAULT = new DecimalType(38, 18);

    private static final int MAX = DecimalType.MAX_PRECISION;
    private static final int KEPT_SCALE = 6;

    private DecimalTypes() {}

    /** The decimal type that stands for a numeric type. It holds every value of an integral one. */
    public static DecimalType of(DataType type) {
        if (type instanceof DecimalType decimal) {
            return decimal;
        }
        return switch ((ScalarType) type) {
            case TINYINT -> new DecimalType(3, 0);
            case SMALLINT -> new DecimalType(5, 0);
            case INT -> new DecimalType(10, 0);
            case BIGINT -> new DecimalType(20, 0);
            case FLOAT -> new DecimalType(14, 7);
            case DOUBLE -> new DecimalType(30, 15);
            default -> DEFAULT;
        };
    }

    public static int wholeDigits(DecimalType type) {
        return type.precision() - type.scale();
    }

    /** Whether every value of {@code narrow} is one of {@code wide}. */
    public static boolean holds(DecimalType wide, DecimalType narrow) {
        return wholeDigits(wide) >= wholeDigits(narrow) && wide.scale() >= narrow.scale();
    }

    /** The type for values of both. Where 38 digits are too few, the fraction gives way. */
    public static DecimalType wider(DecimalType a, DecimalType b) {
        int whole = Math.max(wholeDigits(a), wholeDigits(b));
        int scale = Math.min(Math.max(a.scale(), b.scale()), MAX - whole);
        return new DecimalType(whole + scale, scale);
    }

    /** The type of a result with so many digits. Where 38 are too few, the fraction gives way down to six digits. */
    public static DecimalType ofResult(int whole, int scale) {
        return whole + scale <= MAX
                ? new DecimalType(whole + scale, scale)
                : new DecimalType(MAX, Math.max(MAX - whole, Math.min(scale, KEPT_SCALE)));
    }
}
