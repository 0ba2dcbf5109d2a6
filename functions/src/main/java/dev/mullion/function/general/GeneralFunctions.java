package dev.mullion.function.general;

import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.general.condition.ConditionFunctions;
import dev.mullion.function.general.encoding.EncodingFunctions;
import dev.mullion.function.general.format.FormatFunctions;
import dev.mullion.function.general.hash.HashFunctions;
import dev.mullion.function.general.lambda.LambdaFunctions;
import dev.mullion.function.general.nested.NestedFunctions;
import dev.mullion.function.general.number.NumberFunctions;
import dev.mullion.function.general.text.TextFunctions;
import java.util.List;
import java.util.stream.Stream;

/** This package's entries for the function table. */
public final class GeneralFunctions {
    private GeneralFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(
                        NumberFunctions.definitions(),
                        ConditionFunctions.definitions(),
                        TextFunctions.definitions(),
                        EncodingFunctions.definitions(),
                        FormatFunctions.definitions(),
                        HashFunctions.definitions(),
                        NestedFunctions.definitions(),
                        LambdaFunctions.definitions(),
                        TypeFunctions.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
