package dev.mullion.function.general.nested;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import java.util.stream.Stream;

/** This package's entries for the function table. */
public final class NestedFunctions {
    private NestedFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(
                        Constructors.definitions(),
                        Subscripts.definitions(),
                        Searches.definitions(),
                        ArrayLengths.definitions(),
                        ArrayOrder.definitions(),
                        ArraySets.definitions(),
                        Flattening.definitions(),
                        Zipping.definitions(),
                        Sequences.definitions(),
                        MapFunctions.definitions(),
                        StructEdits.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
