package dev.mullion.function.definition;

import java.util.List;
import java.util.stream.Collectors;

/** What DESCRIBE FUNCTION and the function reference say of a function, under one of its names. */
public record FunctionHelp(String name, FunctionDefinition function) {
    /** Scalar, aggregate, window or generator. */
    public String kind() {
        return switch (function.binder()) {
            case Binder.OfScalar scalar -> "scalar";
            case Binder.OfRowId ofRowId -> "scalar";
            case Binder.OfAggregate aggregate -> "aggregate";
            case Binder.OfWindow window -> "window";
            case Binder.OfGenerator generator -> "generator";
        };
    }

    /** Its signatures where the types are fixed, and otherwise the number of its arguments. */
    public List<String> usage() {
        if (!function.overloads().isEmpty()) {
            return function.overloads().stream().map(this::signature).toList();
        }
        int max = function.maxArguments();
        return List.of(name + "(" + (max == 0 ? "" : arguments(function.minArguments(), max)) + ")");
    }

    /** Such as "2 to 3 arguments". */
    static String arguments(int min, int max) {
        String count = min == max ? "" + min : max == Integer.MAX_VALUE ? min + " or more" : min + " to " + max;
        return count + (count.equals("1") ? " argument" : " arguments");
    }

    private String signature(Overload overload) {
        return overload.parameters().stream()
                .map(parameter ->
                        parameter.type().sql() + (parameter.orElse() == null ? "" : " = '" + parameter.orElse() + "'"))
                .collect(Collectors.joining(
                        ", ", name + "(", ") -> " + overload.result().sql()));
    }

    /** A query that calls it, or the empty string if it has no example. */
    public String exampleQuery() {
        String example = function.example();
        return example.isEmpty() || example.startsWith("SELECT ") ? example : "SELECT " + example;
    }
}
