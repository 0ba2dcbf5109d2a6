package dev.mullion.columns.type;

/** An interval stored as a number of microseconds. */
public record DayTimeType(IntervalField start, IntervalField end) implements DataType {
    public static final DayTimeType DAY_TO_SECOND = new DayTimeType(IntervalField.DAY, IntervalField.SECOND);

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public String simpleName() {
        return start.typeName(end);
    }
}
