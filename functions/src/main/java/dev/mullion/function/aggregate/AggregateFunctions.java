package dev.mullion.function.aggregate;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;

/** This package's entries for the function table. */
public final class AggregateFunctions {
    private AggregateFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of();
    }
}
