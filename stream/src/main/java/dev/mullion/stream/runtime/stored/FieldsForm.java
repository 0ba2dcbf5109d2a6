package dev.mullion.stream.runtime.stored;

import static java.util.stream.Collectors.joining;

import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.stream.runtime.object.Shape;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objenesis.Objenesis;
import org.objenesis.ObjenesisStd;

/** A program's record or class: the fields that are not transient, by name. The label lists them with their types. */
final class FieldsForm {
    private final Class<?> type;
    private final List<Field> declared;
    private final Field[] fields;
    private final Objenesis blanks = new ObjenesisStd();

    /** A record's own, or the one without parameters, which sets the transient fields. */
    private final @Nullable Constructor<?> constructor;

    FieldsForm(Class<?> type) {
        this.type = type;
        declared = Shape.of(type).fields();
        fields = declared.stream()
                .filter(field -> !Modifier.isTransient(field.getModifiers()))
                .sorted(Comparator.comparing(Field::getName))
                .toArray(Field[]::new);
        List<Class<?>> parameters = type.isRecord()
                ? declared.stream().<Class<?>>map(Field::getType).toList()
                : List.of();
        constructor = Stream.of(type.getDeclaredConstructors())
                .filter(one -> List.of(one.getParameterTypes()).equals(parameters) && one.trySetAccessible())
                .findFirst()
                .orElse(null);
    }

    Form form() {
        String label = Stream.of(fields)
                .map(field -> field.getGenericType().getTypeName() + " " + field.getName())
                .collect(joining(", ", type.getName() + (type.isRecord() ? " record(" : " class("), ")"));
        return type.isRecord()
                ? Form.ofValue(label, this::write, this::readRecord)
                : new Form(label, true, this::write, in -> make(), this::fill);
    }

    private void write(Object object, ObjectWriter out) {
        try {
            for (Field field : fields) {
                if (field.getType() == long.class || field.getType() == int.class) {
                    out.writeLong(field.getLong(object));
                } else if (field.getType() == double.class) {
                    out.writeDouble(field.getDouble(object));
                } else {
                    out.writePart(field.get(object));
                }
            }
        } catch (IllegalAccessException e) {
            throw new ObjectWriter.Unfit(type.getName());
        }
    }

    private static @Nullable Object read(Field field, ObjectReader in) {
        if (field.getType() == long.class) {
            return in.readLong();
        }
        if (field.getType() == int.class) {
            return in.readInt();
        }
        return field.getType() == double.class ? (Object) in.readDouble() : in.readPart();
    }

    private Object readRecord(ObjectReader in) {
        @Nullable Object[] arguments = new Object[fields.length];
        for (Field field : fields) {
            arguments[declared.indexOf(field)] = read(field, in);
        }
        return make(arguments);
    }

    Object make(@Nullable Object... arguments) {
        try {
            return constructor == null ? blanks.newInstance(type) : constructor.newInstance(arguments);
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw refusal(e);
        }
    }

    private void fill(Object object, ObjectReader in) {
        try {
            for (Field field : fields) {
                field.set(object, read(field, in));
            }
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw refusal(e);
        }
    }

    private RuntimeException refusal(Exception e) {
        return CheckpointErrors.ofAnotherJob("A %s cannot be made of what it holds: %s"
                        .formatted(type.getName(), Objects.requireNonNullElse(e.getCause(), e)))
                .causedBy(e);
    }
}
