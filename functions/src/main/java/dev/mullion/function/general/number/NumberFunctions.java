package dev.mullion.function.general.number;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import java.util.stream.Stream;

/** This package's entries for the function table. */
public final class NumberFunctions {
    private NumberFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(
                        Arithmetic.definitions(),
                        Signs.definitions(),
                        Bitwise.definitions(),
                        Shifts.definitions(),
                        Rounding.definitions(),
                        MathFunctions.definitions(),
                        Trigonometry.definitions(),
                        Bits.definitions(),
                        Radixes.definitions(),
                        WidthBucket.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
