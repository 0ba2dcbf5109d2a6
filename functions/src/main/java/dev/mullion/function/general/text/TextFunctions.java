package dev.mullion.function.general.text;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import java.util.stream.Stream;

/** This package's entries for the function table. */
public final class TextFunctions {
    private TextFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(
                        Joining.definitions(),
                        LetterCaseLoops.definitions(),
                        Substrings.definitions(),
                        Trimming.definitions(),
                        Searching.definitions(),
                        Splitting.definitions(),
                        Reversal.definitions(),
                        TextMaps.definitions(),
                        Regexes.definitions(),
                        RegexMatches.definitions(),
                        Like.definitions(),
                        CharactersLoops.definitions(),
                        RepeatingLoops.definitions(),
                        DelimitedLoops.definitions(),
                        Rewriting.definitions(),
                        SimilarityLoops.definitions(),
                        Sentences.definitions(),
                        Validation.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
