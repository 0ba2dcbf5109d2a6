package dev.mullion.columns.type;

/** An interval stored as a number of months. */
public record YearMonthType(IntervalField start, IntervalField end) implements DataType {
    public static final YearMonthType YEAR_TO_MONTH = new YearMonthType(IntervalField.YEAR, IntervalField.MONTH);

    @Override
    public Layout layout() {
        return Layout.INT;
    }

    @Override
    public String simpleName() {
        return start.typeName(end);
    }
}
