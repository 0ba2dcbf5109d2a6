package dev.mullion.columns.type;

import java.util.List;

/** A map, stored as an array of its entries. */
public record MapType(DataType key, DataType value, boolean valueContainsNull) implements DataType {
    public StructType entry() {
        return new StructType(List.of(new Field("key", key, false), new Field("value", value, valueContainsNull)));
    }

    @Override
    public Layout layout() {
        return Layout.ARRAY;
    }

    @Override
    public String simpleName() {
        return "map<" + key.simpleName() + "," + value.simpleName() + ">";
    }

    @Override
    public String sql() {
        return "MAP<" + key.sql() + ", " + value.sql() + ">";
    }

    @Override
    public boolean isOrderable() {
        return false;
    }
}
