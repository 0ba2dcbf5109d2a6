package dev.mullion.function.window;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;

/** This package's entries for the function table. */
public final class WindowFunctions {
    private WindowFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of();
    }
}
