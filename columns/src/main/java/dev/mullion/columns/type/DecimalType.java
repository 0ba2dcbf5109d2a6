package dev.mullion.columns.type;

/** A decimal, stored as its unscaled value: in a long up to 18 digits, and in 128 bits above. */
public record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 38;
    public static final int MAX_LONG_PRECISION = 18;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new IllegalArgumentException("decimal(" + precision + "," + scale + ")");
        }
    }

    @Override
    public Layout layout() {
        return precision <= MAX_LONG_PRECISION ? Layout.LONG : Layout.INT128;
    }

    @Override
    public String simpleName() {
        return "decimal(" + precision + "," + scale + ")";
    }

    @Override
    public boolean isNumeric() {
        return true;
    }
}
