package dev.mullion.processor;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Writes the kernel of one row function: a record of its fixed parameters, with the loop that calls it. */
final class LoopSource {
    private static final String TEMPLATE = """
                static Kernel $method($fixed) {
                    return new $Record($fixedNames);
                }

                record $Record($fixed) implements Kernel {
                    $preparers
                    @Override
                    public boolean addsNulls() {
                        return $addsNulls;
                    }

                    @Override
                    public boolean passesNulls() {
                        return true;
                    }

                    @Override
                    public Vector apply(Batch input, Failures failures) {
                        int size = input.size();
                        boolean[] nulls = null;
                        $open
                        $allocate
                        boolean[] failed = null;
                        for (int row = 0; row < size; row++) {
                            try {
                                if (nulls == null) {
                                    for (; row < size; row++) {
                                        $write
                                    }
                                } else {
                                    for (; row < size; row++) {
                                        if (nulls[row]) {
                                            $skip
                                        } else {
                                            $write
                                        }
                                    }
                                }
                            } catch (RuntimeException e) {
                                failed = failures.absorb(e, row, failed, size);
                                $skip
                            }
                        }
                        return $finish;
                    }
                }

            """;
    private static final String NEXT_LINE = "\n" + " ".repeat(12);

    private final ExecutableElement method;
    private final String owner;
    private final List<String> fixed = new ArrayList<>();
    private final List<String> fixedNames = new ArrayList<>();
    private final List<String> preparers = new ArrayList<>();
    private final List<String> open = new ArrayList<>();
    private final List<String> prepare = new ArrayList<>();
    private final List<String> arguments = new ArrayList<>();

    private LoopSource(ExecutableElement method) {
        this.method = method;
        owner = Objects.requireNonNull(method.getEnclosingElement())
                .getSimpleName()
                .toString();
    }

    static String of(ExecutableElement method) {
        return new LoopSource(method).write();
    }

    /** The parameters that take a value from each row. */
    static List<VariableElement> columns(ExecutableElement method) {
        return method.getParameters().stream()
                .filter(parameter -> !Annotations.has(parameter, "Fixed") && !isOutput(parameter))
                .map(VariableElement.class::cast)
                .toList();
    }

    private static boolean isOutput(VariableElement parameter) {
        return parameter.asType().toString().endsWith(".BytesBuilder");
    }

    private String write() {
        method.getParameters().forEach(this::add);
        open.addAll(prepare); // Prepared last, so that rows which are null anyway are left alone.
        Lane result = method.getReturnType().getKind() == TypeKind.VOID
                ? Lane.BYTES
                : Lane.of(method.getReturnType().toString());
        String name = method.getSimpleName().toString();
        return TEMPLATE.replace("$method", name)
                .replace("$Record", Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Loop")
                .replace("$fixedNames", String.join(", ", fixedNames))
                .replace("$fixed", String.join(", ", fixed))
                .replace("$preparers", String.join("", preparers))
                .replace("$addsNulls", String.valueOf(!preparers.isEmpty()))
                .replace("$open", String.join(NEXT_LINE, open))
                .replace("$allocate", result.allocateResult())
                .replace("$write", result.write(owner + "." + name + "(" + String.join(", ", arguments) + ")"))
                .replace("$skip", result.writeNull())
                .replace("$finish", result.finishResult("Nulls.union(nulls, failed, size)"));
    }

    private void add(VariableElement parameter) {
        String type = parameter.asType().toString();
        int column = columns(method).indexOf(parameter);
        String name = "column" + column;
        Optional<String> preparer = Annotations.source(parameter, "Prepared", "value");
        if (isOutput(parameter)) {
            arguments.add("out");
        } else if (column < 0) {
            fixed.add(type + " " + parameter.getSimpleName());
            fixedNames.add(parameter.getSimpleName().toString());
            arguments.add("this." + parameter.getSimpleName());
        } else if (preparer.isPresent()) {
            preparers.add("private static final Preparer<%s> PREPARER_%d = new Preparer<>(%s::%s);\n        "
                    .formatted(type, column, owner, preparer.get().replace("\"", "")));
            prepare.add("Preparer.Column<%s> %s = PREPARER_%d.prepare(input.column(%d), nulls);"
                    .formatted(type, name, column, column));
            prepare.add("nulls = " + name + ".nulls();");
            arguments.add(name + ".get(row)");
        } else {
            Lane lane = Lane.of(type);
            open.add("%s %s = (%1$s) input.column(%d).flatten();".formatted(lane.vectorClass, name, column));
            open.add(lane.open(name));
            open.add("nulls = Nulls.union(nulls, " + name + ".nulls(), size);");
            arguments.add(lane.read(name));
        }
    }
}
