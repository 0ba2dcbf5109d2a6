package dev.mullion.function.general.format;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import java.util.stream.Stream;

/** This package's entries for the function table. */
public final class FormatFunctions {
    private FormatFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(GroupedNumber.definitions(), Printf.definitions(), PatternFunctions.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
