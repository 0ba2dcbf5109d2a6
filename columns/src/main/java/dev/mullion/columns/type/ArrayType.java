package dev.mullion.columns.type;

/** A list of values of one type. */
public record ArrayType(DataType element, boolean containsNull) implements DataType {
    @Override
    public Layout layout() {
        return Layout.ARRAY;
    }

    @Override
    public String simpleName() {
        return "array<" + element.simpleName() + ">";
    }

    @Override
    public String sql() {
        return "ARRAY<" + element.sql() + ">";
    }

    @Override
    public boolean isOrderable() {
        return element.isOrderable();
    }
}
