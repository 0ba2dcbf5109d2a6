package dev.mullion.stream.runtime.object;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.stream.tuple.Tuple;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field of a program's elements: of a record, bean, tuple, Scala case class, array or any class with fields. */
public abstract class FieldAccess implements Serializable {
    private static final long serialVersionUID = 1;

    FieldAccess() {}

    /** The field of that name. {@code a.b} reaches into {@code a}, and {@code *} is the whole element. */
    public static FieldAccess named(String path) {
        int dot = path.indexOf('.');
        if (dot >= 0) {
            return new Nested(named(path.substring(0, dot)), named(path.substring(dot + 1)));
        }
        return path.equals("*") || path.equals("_") ? new Whole() : new Member(path, -1);
    }

    /** The field at that position, from 0. A number or a string is its own field 0. */
    public static FieldAccess at(int position) {
        return new Member(null, position);
    }

    public abstract @Nullable Object get(Object element);

    /** A new element with another value in the field. The given one stays as it is. */
    public abstract Object with(Object element, @Nullable Object value);

    /** As {@link #get}, for a field that must have a value. */
    public final Object require(Object element) {
        Object value = get(element);
        if (value == null) {
            throw new IllegalArgumentException("The field " + this + " of " + element + " is null.");
        }
        return value;
    }

    private static final class Whole extends FieldAccess {
        @Override
        public Object get(Object element) {
            return element;
        }

        @Override
        public Object with(Object element, @Nullable Object value) {
            return requireNonNull(value);
        }

        @Override
        public String toString() {
            return "*";
        }
    }

    private static final class Nested extends FieldAccess {
        private final FieldAccess outer;
        private final FieldAccess inner;

        Nested(FieldAccess outer, FieldAccess inner) {
            this.outer = outer;
            this.inner = inner;
        }

        @Override
        public @Nullable Object get(Object element) {
            return inner.get(outer.require(element));
        }

        @Override
        public Object with(Object element, @Nullable Object value) {
            return outer.with(element, inner.with(outer.require(element), value));
        }

        @Override
        public String toString() {
            return outer + "." + inner;
        }
    }

    /** Finds its field in the class of the elements that come, since a stream does not know their type. */
    private static final class Member extends FieldAccess {
        private final @Nullable String name;
        private final int position;
        /** Immutable, so that instances may share it. */
        private transient @Nullable Found found;

        private interface Getter {
            @Nullable
            Object get(Object element);
        }

        private interface Wither {
            Object with(Object element, @Nullable Object value);
        }

        private record Found(Class<?> type, Getter getter, Wither wither) {}

        Member(@Nullable String name, int position) {
            this.name = name;
            this.position = position;
        }

        @Override
        public @Nullable Object get(Object element) {
            return in(element).getter.get(element);
        }

        @Override
        public Object with(Object element, @Nullable Object value) {
            return in(element).wither.with(element, value);
        }

        private Found in(Object element) {
            Found known = found;
            if (known == null || known.type != element.getClass()) {
                known = find(element.getClass());
                found = known;
            }
            return known;
        }

        private Found find(Class<?> type) {
            if (type.isArray() && name == null) {
                return new Found(type, array -> Array.get(array, position), this::withItem);
            }
            Shape shape = Shape.of(type);
            if (!shape.isOpen() && position == 0) {
                return new Found(type, element -> element, (element, value) -> requireNonNull(value));
            }
            List<String> names =
                    shape.isOpen() ? shape.fields().stream().map(Field::getName).toList() : List.of();
            int index = name == null ? position : names.lastIndexOf(name);
            if (index < 0 || index >= names.size()) {
                return property(type, names);
            }
            if (type.getSuperclass() == Tuple.class) {
                return new Found(type, tuple -> ((Tuple) tuple).getField(index), (tuple, value) -> {
                    Tuple copy = ((Tuple) tuple).copy();
                    copy.setField(requireNonNull(value), index);
                    return copy;
                });
            }
            return new Found(
                    type, element -> shape.get(element, index), (element, value) -> shape.with(element, index, value));
        }

        private Object withItem(Object array, @Nullable Object value) {
            Object copy = new Copier().copy(array);
            Array.set(copy, position, value);
            return copy;
        }

        /** A value that has an accessor and no field of the same name. */
        private Found property(Class<?> type, List<String> fields) {
            Method getter = name == null ? null : method(type, 0, name, "get" + name, "is" + name);
            if (getter == null) {
                throw Condition.FIELD_NOT_FOUND
                        .error("%s has no field %s.", type.getName(), this)
                        .hint(
                                fields.isEmpty()
                                        ? "Use a function to read it."
                                        : "Its fields: " + String.join(", ", fields) + ".");
            }
            Method setter = method(type, 1, "set" + name);
            return new Found(type, element -> invoke(getter, element), (element, value) -> {
                if (setter == null || !Shape.of(type).isOpen()) {
                    throw Condition.FIELD_NOT_FOUND.error("The field %s of %s cannot be set.", this, type.getName());
                }
                Object copy = new Copier().copy(element);
                invoke(setter, copy, value);
                return copy;
            });
        }

        private static @Nullable Method method(Class<?> type, int parameters, String... names) {
            return Stream.of(type.getMethods())
                    .filter(method -> method.getParameterCount() == parameters)
                    .filter(method -> Stream.of(names).anyMatch(method.getName()::equalsIgnoreCase))
                    .filter(Method::trySetAccessible)
                    .findFirst()
                    .orElse(null);
        }

        @CanIgnoreReturnValue
        private static @Nullable Object invoke(Method method, Object element, @Nullable Object... arguments) {
            try {
                return method.invoke(element, arguments);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(method.getName() + " failed: " + e.getCause(), e.getCause());
            }
        }

        @Override
        public String toString() {
            return name == null ? String.valueOf(position) : name;
        }
    }
}
