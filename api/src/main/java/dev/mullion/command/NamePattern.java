package dev.mullion.command;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The patterns of SHOW, where {@code *} is any text and {@code |} parts alternatives. Letter case does not matter. */
public final class NamePattern {
    private NamePattern() {}

    /** Null matches every name. */
    public static Predicate<String> of(@Nullable String pattern) {
        String choices = Stream.of(requireNonNullElse(pattern, "*").split("\\|", -1))
                .map(choice -> Pattern.quote(choice.strip()).replaceAll("\\*+", "\\\\E.*\\\\Q"))
                .collect(Collectors.joining("|"));
        return Pattern.compile(choices, Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
                .asMatchPredicate();
    }
}
