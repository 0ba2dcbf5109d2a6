package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds, replaces and drops the fields of a struct, at any depth. A null struct stays null. */
final class StructEdits {
    /** In a list of sources, the new value. */
    private static final int VALUE = -1;

    private StructEdits() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("with_field")
                        .arguments(3)
                        .doc("Replaces the field of a struct that a dotted path names, or adds it at the end.")
                        .example("with_field(named_struct('a', 1), 'b', 2)")
                        .naming((name, arguments) ->
                                shown(arguments.get(0), path(arguments.get(1)), "WithField(" + arguments.get(2) + ")"))
                        .scalar(StructEdits::withField),
                named("drop_fields")
                        .argumentsFrom(2)
                        .doc("Leaves out the fields of a struct that dotted paths name, if it has them.")
                        .example("drop_fields(named_struct('a', 1, 'b', 2), 'b')")
                        .naming((name, arguments) -> arguments.stream()
                                .skip(1)
                                .reduce(
                                        arguments.getFirst(),
                                        (struct, field) -> shown(struct, path(field), "dropfield()")))
                        .scalar(StructEdits::dropFields));
    }

    private static Expression withField(Invocation call) {
        return edit(call, call.argument(0), path(call, 1), call.argument(2));
    }

    private static Expression dropFields(Invocation call) {
        Expression struct = call.argument(0);
        for (int i = 1; i < call.count(); i++) {
            struct = edit(call, struct, path(call, i), null);
        }
        return struct;
    }

    private static Expression edit(Invocation call, Expression struct, List<String> path, @Nullable Expression value) {
        Edit edit = Edit.of(struct.type(), path, value, call.context().settings());
        List<Expression> arguments = value == null ? List.of(struct) : List.of(struct, value);
        return new Call(call.name(), edit, arguments, edit.type(), struct.nullable(), OnFailure.RAISE);
    }

    private static List<String> path(Invocation call, int index) {
        if (call.type(index) != STRING || !(call.constant(index, STRING) instanceof String path)) {
            throw call.mismatch(index, "a field's name");
        }
        return path(path);
    }

    /** Cuts at the dots outside backquotes, inside which two backquotes stand for one. */
    private static List<String> path(String text) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '`') {
                quoted = !quoted;
                part.append(quoted && i > 0 && text.charAt(i - 1) == '`' ? "`" : "");
            } else if (next == '.' && !quoted) {
                parts.add(part.toString());
                part.setLength(0);
            } else {
                part.append(next);
            }
        }
        parts.add(part.toString());
        return parts;
    }

    private static String shown(String struct, List<String> path, String change) {
        String step = path.size() == 1
                ? change
                : "WithField(" + shown(struct + "." + path.getFirst(), path.subList(1, path.size()), change) + ")";
        boolean continues = struct.startsWith("update_fields(") && struct.endsWith(")");
        return (continues ? struct.substring(0, struct.length() - 1) : "update_fields(" + struct) + ", " + step + ")";
    }

    /**
     * Makes a struct from the fields of another.
     *
     * @param sources for each field of the result, a position in the old struct or {@link #VALUE}
     * @param inner if the path goes on, the edit of the field at {@code next}, whose result is the new value here
     */
    private record Edit(
            StructType type,
            List<Integer> sources,
            int next,
            @Nullable Edit inner) implements Kernel {
        static Edit of(DataType type, List<String> path, @Nullable Expression value, Settings settings) {
            String name = path.getFirst();
            if (!(type instanceof StructType struct)) {
                throw DATATYPE_MISMATCH
                        .sub("UNEXPECTED_INPUT_TYPE")
                        .error("The field `%s` must be in a struct, not in %s.", name, type.sql());
            }
            if (path.size() == 1) {
                Field field = value == null ? null : new Field(name, value.type(), value.nullable());
                return replacing(struct, StructFields.allNamed(name, struct, settings), field, -1, null);
            }
            int next = StructFields.indexOf(name, struct, settings);
            Field old = struct.fields().get(next);
            Edit inner = of(old.type(), path.subList(1, path.size()), value, settings);
            return replacing(struct, List.of(next), new Field(name, inner.type, old.nullable()), next, inner);
        }

        private static Edit replacing(
                StructType struct, List<Integer> replaced, @Nullable Field field, int next, @Nullable Edit inner) {
            List<Field> fields = new ArrayList<>();
            List<Integer> sources = new ArrayList<>();
            int count = struct.fields().size();
            for (int i = 0; i < (replaced.isEmpty() ? count + 1 : count); i++) {
                if (i < count && !replaced.contains(i)) {
                    fields.add(struct.fields().get(i));
                    sources.add(i);
                } else if (field != null) {
                    fields.add(field);
                    sources.add(VALUE);
                }
            }
            if (fields.isEmpty()) {
                throw DATATYPE_MISMATCH.sub("CANNOT_DROP_ALL_FIELDS").error("A struct must keep at least one field.");
            }
            return new Edit(new StructType(fields), sources, next, inner);
        }

        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return edit((StructVector) arguments.column(0).flatten(), arguments.column(arguments.width() - 1));
        }

        private StructVector edit(StructVector structs, Vector value) {
            Vector changed = inner == null
                    ? value
                    : inner.edit((StructVector) structs.fields().get(next), value);
            List<Vector> fields = sources.stream()
                    .map(source -> source == VALUE ? changed : structs.fields().get(source))
                    .toList();
            return new StructVector(structs.size(), fields, structs.nulls());
        }
    }
}
