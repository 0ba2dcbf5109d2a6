package dev.mullion.stream.type;

/** Spells a generic type, as in {@code new TypeHint<List<String>>() {}}. */
public abstract class TypeHint<T> {
    public TypeInformation<T> getTypeInfo() {
        return new TypeInformation<>();
    }
}
