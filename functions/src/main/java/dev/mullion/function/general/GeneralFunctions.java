package dev.mullion.function.general;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;

/** This package's entries for the function table. */
public final class GeneralFunctions {
    private GeneralFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of();
    }
}
