package dev.mullion.function.definition;

import dev.mullion.columns.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** Gives a call's result the column name that Spark generates. */
public interface Naming {
    /** {@code name(a, b)}, under the name it was called by. */
    Naming CALL = (name, arguments) -> name + "(" + String.join(", ", arguments) + ")";

    /** {@code (a name b)}. */
    Naming INFIX = (name, arguments) -> "(" + String.join(" " + name + " ", arguments) + ")";

    /** The name, given the generated names of the written arguments. */
    String of(String name, List<String> arguments);

    /** The name of a scalar call, for a naming that also depends on the types of the written arguments. */
    default String of(String name, List<String> arguments, List<DataType> types) {
        return of(name, arguments);
    }

    /** Names the arguments that may be left out, too. The first of {@code defaults} stands at position {@code from}. */
    static Naming withDefaults(int from, String... defaults) {
        return (name, arguments) -> {
            List<String> all = new ArrayList<>(arguments);
            all.addAll(List.of(defaults).subList(Math.min(defaults.length, arguments.size() - from), defaults.length));
            return CALL.of(name, all);
        };
    }

    /** This naming under one name, whichever alias was called. */
    default Naming as(String shown) {
        return (name, arguments) -> of(shown, arguments);
    }
}
