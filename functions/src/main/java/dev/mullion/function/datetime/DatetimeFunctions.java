package dev.mullion.function.datetime;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;

/** This package's entries for the function table. */
public final class DatetimeFunctions {
    private DatetimeFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return List.of();
    }
}
