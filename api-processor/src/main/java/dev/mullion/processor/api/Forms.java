package dev.mullion.processor.api;

import dev.mullion.function.FunctionTable;
import dev.mullion.function.definition.FunctionDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** The methods that the function table and the list of Spark's overloads call for. */
final class Forms {
    /** A function with more optional arguments gets one method for any number. */
    private static final int MAX_FORMS = 8;

    private static final Pattern LINE = Pattern.compile("(.+) \\((.*)\\)");

    private Forms() {}

    /** The listed ones come first, and win where two have one signature. */
    static List<Form> all() throws IOException {
        List<Form> forms = new ArrayList<>();
        try (InputStream list = Objects.requireNonNull(Forms.class.getResourceAsStream("overloads.txt"))) {
            new String(list.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .forEach(line -> forms.addAll(listed(line)));
        }
        for (String name : FunctionTable.names()) {
            if (SourceVersion.isName(name)) {
                forms.addAll(derived(name, FunctionTable.find(name).orElseThrow()));
            }
        }
        return forms;
    }

    private static List<Form> derived(String name, FunctionDefinition function) {
        List<Form> forms = new ArrayList<>();
        if (function.minArguments() <= 1 && function.maxArguments() >= 1) {
            forms.add(new Form(name, name, List.of(new Form.Parameter("Name", "columnName"))));
        }
        if (function.maxArguments() - function.minArguments() >= MAX_FORMS) {
            forms.add(new Form(name, name, List.of(new Form.Parameter("Column...", "arguments"))));
            return forms;
        }
        for (int count = function.minArguments(); count <= function.maxArguments(); count++) {
            forms.add(new Form(
                    name,
                    name,
                    IntStream.rangeClosed(1, count)
                            .mapToObj(i -> new Form.Parameter("Column", "argument" + i))
                            .toList()));
        }
        return forms;
    }

    private static List<Form> listed(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw new IllegalArgumentException("not an overload: " + line);
        }
        List<Form> forms = new ArrayList<>();
        for (String names : parts.group(1).split(" ", -1)) {
            List<String> methodAndFunction = List.of(names.split("=", 2));
            for (List<Form.Parameter> parameters : parameterLists(parts.group(2))) {
                forms.add(new Form(methodAndFunction.getFirst(), methodAndFunction.getLast(), parameters));
            }
        }
        return forms;
    }

    private static List<List<Form.Parameter>> parameterLists(String text) {
        List<List<Form.Parameter>> shorter = new ArrayList<>();
        List<List<Form.Parameter>> lists = List.of(List.of());
        for (String parameter : text.isEmpty() ? new String[0] : text.split(", ", -1)) {
            if (parameter.startsWith("?")) {
                shorter.addAll(lists);
            }
            String[] kindsAndName = parameter.replace("?", "").split(" ", 2);
            lists = lists.stream()
                    .flatMap(start -> Stream.of(kindsAndName[0].split("\\|", -1))
                            .map(kind -> Stream.concat(
                                            start.stream(), Stream.of(new Form.Parameter(kind, kindsAndName[1])))
                                    .toList()))
                    .toList();
        }
        shorter.addAll(lists);
        return shorter;
    }
}
