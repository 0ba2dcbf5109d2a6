package dev.mullion;

import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The named parts of a class: a record's components in order, or public fields and bean properties by name. */
record ClassShape(Class<?> type, List<Property> properties) {
    private static final ClassValue<ClassShape> SHAPES = new ClassValue<>() {
        @Override
        protected ClassShape computeValue(Class<?> type) {
            boolean isJdk = type.getName().startsWith("java.");
            return new ClassShape(type, type.isRecord() ? components(type) : isJdk ? List.of() : members(type));
        }
    };

    private interface Reflection {
        @Nullable
        Object run() throws ReflectiveOperationException, IntrospectionException;
    }

    /** It is read and written through methods, or through a field. */
    record Property(
            String name,
            Type type,
            AccessibleObject reader,
            @Nullable AccessibleObject writer) {
        Property {
            reader.setAccessible(true);
            if (writer != null) {
                writer.setAccessible(true);
            }
        }

        @Nullable
        Object get(Object owner) {
            return call(() -> reader instanceof Field field ? field.get(owner) : ((Method) reader).invoke(owner));
        }

        private void set(Object owner, @Nullable Object value) throws ReflectiveOperationException {
            if (writer instanceof Field field) {
                field.set(owner, value);
            } else if (writer instanceof Method setter) {
                setter.invoke(owner, value);
            }
        }
    }

    static ClassShape of(Class<?> type) {
        return SHAPES.get(type);
    }

    /** The properties that {@link #creator} fills. */
    List<Property> writable() {
        return type.isRecord()
                ? properties
                : properties.stream()
                        .filter(property -> property.writer != null)
                        .toList();
    }

    /** Gives what makes an instance from a value for each of {@link #writable}. */
    Function<@Nullable Object[], Object> creator() {
        List<Property> filled = writable();
        Class<?>[] parameters = filled.stream()
                .filter(each -> type.isRecord())
                .map(each -> JavaTypes.raw(each.type))
                .toArray(Class<?>[]::new);
        Constructor<?> constructor =
                (Constructor<?>) Objects.requireNonNull(call(() -> type.getDeclaredConstructor(parameters)));
        constructor.setAccessible(true);
        return values -> Objects.requireNonNull(call(() -> {
            if (type.isRecord()) {
                return constructor.newInstance(values);
            }
            Object bean = constructor.newInstance();
            for (int i = 0; i < values.length; i++) {
                filled.get(i).set(bean, values[i]);
            }
            return bean;
        }));
    }

    private static List<Property> components(Class<?> type) {
        return Arrays.stream(type.getRecordComponents())
                .map(part -> new Property(part.getName(), part.getGenericType(), part.getAccessor(), null))
                .toList();
    }

    private static List<Property> members(Class<?> type) {
        Map<String, Property> found = new TreeMap<>();
        for (Field field : type.getFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers())) {
                found.put(field.getName(), new Property(field.getName(), field.getGenericType(), field, field));
            }
        }
        boolean hasFields = !found.isEmpty();
        for (PropertyDescriptor bean : (PropertyDescriptor[])
                Objects.requireNonNull(call(() -> Introspector.getBeanInfo(type).getPropertyDescriptors()))) {
            Method getter = bean.getReadMethod();
            // Beside public fields, a getter alone is a derived value, such as a tuple's arity.
            if (getter != null
                    && getter.getDeclaringClass() != Object.class
                    && (!hasFields || bean.getWriteMethod() != null)) {
                found.put(
                        bean.getName(),
                        new Property(bean.getName(), getter.getGenericReturnType(), getter, bean.getWriteMethod()));
            }
        }
        return List.copyOf(found.values());
    }

    private static @Nullable Object call(Reflection reflection) {
        try {
            return reflection.run();
        } catch (ReflectiveOperationException | IntrospectionException failure) {
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            throw JavaValues.INVALID_TYPE
                    .error("An object could not be read or made: %s", cause)
                    .hint("A bean needs a constructor without parameters.")
                    .causedBy(cause);
        }
    }
}
