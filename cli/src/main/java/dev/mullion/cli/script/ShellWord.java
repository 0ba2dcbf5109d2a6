package dev.mullion.cli.script;

import java.util.Optional;
import java.util.stream.Stream;

/** What a person may type in the place of a statement, with or without a semicolon. */
public enum ShellWord {
    EXIT,
    QUIT,
    HELP;

    public static Optional<ShellWord> of(String typed) {
        return Stream.of(values())
                .filter(word -> typed.strip().matches("(?i)" + word + "\\s*;?"))
                .findFirst();
    }
}
