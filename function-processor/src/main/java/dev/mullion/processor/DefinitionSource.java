package dev.mullion.processor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** Writes the function table's entries for the {@code @Scalar} methods of one class. */
final class DefinitionSource {
    private static final String PACKAGE = "dev.mullion.function.definition.";

    private DefinitionSource() {}

    static String of(List<ExecutableElement> methods) {
        Map<String, List<ExecutableElement>> overloads = new LinkedHashMap<>();
        for (ExecutableElement method : methods) {
            Annotations.source(method, "Scalar", "name")
                    .ifPresent(name -> overloads
                            .computeIfAbsent(name, key -> new ArrayList<>())
                            .add(method));
        }
        if (overloads.isEmpty()) {
            return "";
        }
        return overloads.entrySet().stream()
                .map(entry -> definition(entry.getKey(), entry.getValue()))
                .collect(Collectors.joining(
                        ",\n",
                        "    static java.util.List<" + PACKAGE + "FunctionDefinition> definitions() {\n"
                                + "        return java.util.List.of(\n",
                        ");\n    }\n"));
    }

    private static String definition(String name, List<ExecutableElement> overloads) {
        ExecutableElement first = overloads.getFirst();
        String aliases = Annotations.source(first, "Scalar", "aliases").orElse("");
        return "            %sFunctionDefinition.named(%s%s)\n                .doc(%s)\n                .example(%s)\n                .overloads(%s)"
                .formatted(
                        PACKAGE,
                        name,
                        aliases.isEmpty() ? "" : ", " + aliases.replaceAll("[{}]", ""),
                        required(first, "doc"),
                        required(first, "example"),
                        overloads.stream().map(DefinitionSource::overload).collect(Collectors.joining(",")));
    }

    private static String required(ExecutableElement method, String attribute) {
        return Annotations.source(method, "Scalar", attribute)
                .orElseThrow(() -> new IllegalArgumentException(method + " needs its " + attribute));
    }

    private static String overload(ExecutableElement method) {
        String zones = method.getParameters().stream()
                .filter(parameter -> Annotations.has(parameter, "Fixed"))
                .map(parameter -> "zone")
                .collect(Collectors.joining(", "));
        return "\n                    new %sOverload(java.util.List.of(%s), %s, %1$sStrictness.%s, zone -> %s(%s))"
                .formatted(
                        PACKAGE,
                        LoopSource.columns(method).stream()
                                .map(DefinitionSource::parameter)
                                .collect(Collectors.joining(", ")),
                        type(Annotations.constant(method, "Scalar", "returns").orElseThrow()),
                        Annotations.constant(method, "Scalar", "strictness").orElse("ALWAYS"),
                        method.getSimpleName(),
                        zones);
    }

    private static String parameter(VariableElement parameter) {
        return "new %sOverload.Parameter(%s, %s)"
                .formatted(
                        PACKAGE,
                        type(Annotations.constant(parameter, "Sql", "value").orElse("STRING")),
                        Annotations.source(parameter, "Sql", "orElse").orElse("null"));
    }

    private static String type(String constant) {
        return PACKAGE + "SqlType." + constant + ".type()";
    }
}
