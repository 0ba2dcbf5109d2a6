package dev.mullion.function.general.encoding;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import java.util.stream.Stream;

/** This package's entries for the function table. */
public final class EncodingFunctions {
    private EncodingFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(
                        Hex.definitions(),
                        Base64TextLoops.definitions(),
                        Charsets.definitions(),
                        BinaryFormat.definitions(),
                        UrlEscapesLoops.definitions(),
                        UrlPart.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
