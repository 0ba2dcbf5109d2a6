package dev.mullion.stream.tuple;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A fixed number of fields, which print as {@code (a,b)}. */
public abstract class Tuple implements Serializable {
    public static final int MAX_ARITY = 8;

    private static final long serialVersionUID = 1;

    Tuple() {}

    /** A tuple whose fields are all null. */
    public static Tuple newInstance(int arity) {
        return switch (arity) {
            case 1 -> new Tuple1<>();
            case 2 -> new Tuple2<>();
            case 3 -> new Tuple3<>();
            case 4 -> new Tuple4<>();
            case 5 -> new Tuple5<>();
            case 6 -> new Tuple6<>();
            case 7 -> new Tuple7<>();
            case 8 -> new Tuple8<>();
            default ->
                throw new IllegalArgumentException("A tuple has 1 to " + MAX_ARITY + " fields, not " + arity + ".");
        };
    }

    public abstract int getArity();

    @SuppressWarnings("TypeParameterUnusedInFormals") // Flink's signature.
    public <T> T getField(int position) {
        return cast(get(position));
    }

    public abstract <T> void setField(T value, int position);

    /** A new tuple of the same objects. */
    public abstract Tuple copy();

    abstract Object get(int position);

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // A position says nothing of its field's type.
    static <T> T cast(Object value) {
        return (T) value;
    }

    IndexOutOfBoundsException noField(int position) {
        return new IndexOutOfBoundsException("A Tuple" + getArity() + " has no field " + position + ".");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Tuple tuple) || tuple.getArity() != getArity()) {
            return false;
        }
        for (int position = 0; position < getArity(); position++) {
            if (!Objects.equals(get(position), tuple.get(position))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int position = 0; position < getArity(); position++) {
            hash = 31 * hash + Objects.hashCode(get(position));
        }
        return hash;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",", "(", ")");
        for (int position = 0; position < getArity(); position++) {
            // This shows the contents of a field that is an array, of whichever type.
            String bracketed = Arrays.deepToString(new Object[] {get(position)});
            text.add(bracketed.substring(1, bracketed.length() - 1));
        }
        return text.toString();
    }
}
