package dev.mullion.function.general.hash;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import java.util.stream.Stream;

/** This package's entries for the function table. */
public final class HashFunctions {
    private HashFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(Digests.definitions(), RowHash.definitions(), Aes.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
