package dev.mullion.function.general.lambda;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import java.util.stream.Stream;

/** This package's entries for the function table. */
public final class LambdaFunctions {
    private LambdaFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(
                        Transforms.definitions(),
                        Predicates.definitions(),
                        Fold.definitions(),
                        ComparatorSort.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
