package dev.mullion.stream.type;

import java.io.Serializable;

/** Names a type to the compiler. It holds nothing, since Mullion looks at the elements themselves. */
@SuppressWarnings("UnusedTypeParameter") // It is there for the compiler to infer types from.
public final class TypeInformation<T> implements Serializable {
    private static final long serialVersionUID = 1;

    TypeInformation() {}

    public static <T> TypeInformation<T> of(Class<T> type) {
        return new TypeInformation<>();
    }

    public static <T> TypeInformation<T> of(TypeHint<T> hint) {
        return hint.getTypeInfo();
    }
}
