package dev.mullion.function.general.condition;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import java.util.stream.Stream;

/** This package's entries for the function table. */
public final class ConditionFunctions {
    private ConditionFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(
                        Comparisons.definitions(),
                        Membership.definitions(),
                        Logic.definitions(),
                        Choices.definitions(),
                        Extremes.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
