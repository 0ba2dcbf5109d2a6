package dev.mullion.stream.runtime.stored;

import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.stream.runtime.object.ProgramClasses;
import dev.mullion.stream.runtime.object.Shape;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses the form of a class, and finds the form that a stored label stands for. */
final class Forms {
    private static final ClassValue<Form> OF_CLASS = new ClassValue<>() {
        @Override
        protected Form computeValue(Class<?> type) {
            return choose(type);
        }
    };

    private Forms() {}

    static Form of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    /** A label that is not built in starts with the name of its class. */
    static Form labelled(String label, ProgramClasses classes) {
        Form builtIn = label.equals(SerializedForm.FORM.label()) ? SerializedForm.FORM : BuiltInForms.labelled(label);
        if (builtIn != null) {
            return builtIn;
        }
        String name = label.substring(0, label.indexOf(' '));
        Form form;
        try {
            form = of(classes.find(name));
        } catch (ClassNotFoundException e) {
            throw CheckpointErrors.ofAnotherJob("It holds objects of the class " + name + ", which is missing.");
        }
        if (!form.label().equals(label)) {
            throw CheckpointErrors.ofAnotherJob(
                    "The class %s has changed.\n  It was: %s\n  It is:  %s".formatted(name, label, form.label()));
        }
        return form;
    }

    private static Form choose(Class<?> type) {
        Form builtIn = BuiltInForms.of(type);
        if (builtIn != null) {
            return builtIn;
        }
        if (type.isAnnotationPresent(StoredBy.class)) {
            StoredBy.Codec codec = (StoredBy.Codec)
                    new FieldsForm(type.getAnnotation(StoredBy.class).value()).make();
            return Form.ofValue(type.getName() + " in its own form", codec::write, codec::read);
        }
        if (Enum.class.isAssignableFrom(type)) {
            return ofEnum(type.isEnum() ? type : type.getSuperclass());
        }
        if (type.isArray()) {
            return ofArray(type);
        }
        if (Shape.of(type).isOpen() && !SerializedForm.isAskedForBy(type)) {
            return new FieldsForm(type).form();
        }
        if (Serializable.class.isAssignableFrom(type)) {
            return SerializedForm.FORM;
        }
        return Form.ofValue(
                type.getName() + " without a stored form",
                (value, out) -> {
                    throw new ObjectWriter.Unfit(type.getName());
                },
                in -> {
                    throw new IllegalArgumentException("a " + type.getName() + " has no stored form");
                });
    }

    /** By name, so that constants may be added and moved. */
    private static Form ofEnum(Class<?> type) {
        Map<String, Object> constants = new HashMap<>();
        Stream.of(type.getEnumConstants()).forEach(constant -> constants.put(((Enum<?>) constant).name(), constant));
        return Form.ofValue(type.getName() + " enum", (value, out) -> out.writeLabel(((Enum<?>) value).name()), in -> {
            String name = in.readLabel();
            Object constant = constants.get(name);
            if (constant == null) {
                throw CheckpointErrors.ofAnotherJob(
                        "It holds the constant " + name + ", which " + type.getName() + " lacks.");
            }
            return constant;
        });
    }

    private static Form ofArray(Class<?> type) {
        return new Form(
                type.getName() + " array",
                true,
                (array, out) -> {
                    int length = Array.getLength(array);
                    out.writeCount(length);
                    for (int i = 0; i < length; i++) {
                        out.writePart(array instanceof Object[] items ? items[i] : Array.get(array, i));
                    }
                },
                in -> Array.newInstance(type.getComponentType(), in.readLength()),
                (array, in) -> {
                    for (int i = 0, length = Array.getLength(array); i < length; i++) {
                        Array.set(array, i, in.readPart());
                    }
                });
    }
}
