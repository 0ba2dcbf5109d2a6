package dev.mullion.processor.api;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One method of {@code dev.mullion.functions}, which calls the SQL function {@code function}. */
record Form(String method, String function, List<Parameter> parameters) {
    /** Its kind is a Java type, or {@code Name} for a column's name, or {@code Options}. The last may end in dots. */
    record Parameter(String kind, String name) {
        boolean isRest() {
            return kind.endsWith("...");
        }

        /** The type as javac prints its erasure, without the package. */
        String erasure() {
            return kind.replace("Name", "String").replace("Options", "Map").replace("...", "[]");
        }

        String declaration() {
            return kind.replace("Name", "String")
                            .replace("Options", "Map<String, String>")
                            .replace("Object", "@Nullable Object")
                    + " " + name;
        }

        String argument() {
            return switch (kind) {
                case "Name" -> "col(" + name + ")";
                case "Options" -> "Syntax.options(" + name + ")";
                case "Name..." -> "Syntax.columns(" + name + ").toArray()";
                default -> name;
            };
        }
    }

    String signature() {
        return signature(method, parameters.stream().map(Parameter::erasure));
    }

    static String signature(String method, Stream<String> erasures) {
        return erasures.collect(Collectors.joining(",", method + "(", ")"));
    }

    String source(FunctionDefinition definition) {
        List<String> arguments =
                new ArrayList<>(parameters.stream().map(Parameter::argument).toList());
        boolean hasRest = !parameters.isEmpty() && parameters.getLast().isRest();
        if (hasRest) {
            arguments.addFirst(arguments.removeLast());
        }
        arguments.addFirst('"' + function + '"');
        return """

                    /** %s <p>In SQL: <code>%s</code> */
                    public static Column %s(%s) {
                        return Syntax.%s(%s);
                    }
                """.formatted(
                        asHtml(definition.doc()),
                        asHtml(definition.example()),
                        method,
                        parameters.stream().map(Parameter::declaration).collect(Collectors.joining(", ")),
                        hasRest ? "callWithRest" : "call",
                        String.join(", ", arguments));
    }

    /** Also what would end the comment, or start a tag or a Unicode escape. */
    private static String asHtml(String text) {
        return Pattern.compile("[<>&@\\\\]|(?<=\\*)/|[^\\x00-\\x7f]")
                .matcher(text)
                .replaceAll(match -> "&#" + match.group().codePointAt(0) + ";");
    }
}
