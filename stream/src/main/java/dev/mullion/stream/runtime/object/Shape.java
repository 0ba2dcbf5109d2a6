package dev.mullion.stream.runtime.object;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of one of a program's classes, and the way to make another object with the same values. */
public final class Shape {
    private static final MethodType COPY = MethodType.methodType(void.class, Object.class, Object.class);
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    private final Class<?> type;
    private final List<Field> fields = new ArrayList<>();
    private final boolean isOpen;
    /** Made on first use, since most classes are only read. Threads that race make equal ones. */
    private @Nullable Maker maker;

    private interface Maker {
        Object make(Object original, int position, @Nullable Object value) throws Throwable;
    }

    private Shape(Class<?> type) {
        this.type = type;
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            List<Field> own = new ArrayList<>(Arrays.asList(owner.getDeclaredFields()));
            own.removeIf(field -> Modifier.isStatic(field.getModifiers()));
            fields.addAll(0, own);
        }
        isOpen = !type.isHidden()
                && !type.getName().startsWith("java.")
                && fields.stream().allMatch(Field::trySetAccessible);
    }

    public static Shape of(Class<?> type) {
        return SHAPES.get(type);
    }

    /** Whether the fields can be reached, which those of the JDK's classes cannot. */
    public boolean isOpen() {
        return isOpen;
    }

    /** In the order of their declaration, inherited ones first. */
    public List<Field> fields() {
        return fields;
    }

    @Nullable
    Object get(Object object, int position) {
        try {
            return fields.get(position).get(object);
        } catch (IllegalAccessException e) {
            throw unreachable(e);
        }
    }

    /** Not for records. */
    void set(Object object, int position, @Nullable Object value) {
        try {
            fields.get(position).set(object, value);
        } catch (IllegalAccessException e) {
            throw unreachable(e);
        }
    }

    /** A new object that refers to the same values. */
    Object copy(Object original) {
        return with(original, -1, null);
    }

    /** As {@link #copy}, with another value in one field. */
    Object with(Object original, int position, @Nullable Object value) {
        try {
            Maker known = maker;
            if (known == null) {
                known = type.isRecord() ? byConstructor() : byFields();
                maker = known;
            }
            return known.make(original, position, value);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw unreachable(e);
        }
    }

    private Maker byConstructor() throws ReflectiveOperationException {
        Class<?>[] types = fields.stream().map(Field::getType).toArray(Class<?>[]::new);
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Constructor<?> canonical = type.getDeclaredConstructor(types);
        canonical.setAccessible(true);
        MethodHandle constructor = lookup.unreflectConstructor(canonical).asFixedArity();
        MethodType signature = MethodType.genericMethodType(2);
        // For each field, a handle that takes that field from its second argument and the others from its first.
        MethodHandle[] makers = new MethodHandle[types.length + 1];
        for (int replaced = -1; replaced < types.length; replaced++) {
            MethodHandle[] getters = new MethodHandle[types.length];
            int[] sources = new int[types.length];
            for (int i = 0; i < types.length; i++) {
                getters[i] = i == replaced ? MethodHandles.identity(types[i]) : lookup.unreflectGetter(fields.get(i));
                sources[i] = i == replaced ? 1 : 0;
            }
            MethodHandle filled = MethodHandles.filterArguments(constructor, 0, getters);
            makers[replaced + 1] =
                    MethodHandles.permuteArguments(filled.asType(filled.type().generic()), signature, sources);
        }
        return (original, position, value) -> (Object) makers[position + 1].invokeExact(original, value);
    }

    /** All is done by one handle, which the JIT compiles for this class alone. */
    private Maker byFields() throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle all = MethodHandles.empty(COPY);
        for (Field field : fields) {
            MethodHandle one =
                    MethodHandles.filterArguments(lookup.unreflectSetter(field), 1, lookup.unreflectGetter(field));
            all = MethodHandles.foldArguments(all, one.asType(COPY));
        }
        MethodHandle giveCopy = MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, Object.class);
        MethodHandle copyOf = MethodHandles.foldArguments(MethodHandles.foldArguments(giveCopy, all), blank(lookup));
        return (original, position, value) -> {
            Object copy = (Object) copyOf.invokeExact(original);
            if (position >= 0) {
                set(copy, position, value);
            }
            return copy;
        };
    }

    /**
     * Makes an object without running its constructors, as deserialization does. Objenesis calls the same factory, but
     * hides its result from the JIT, and is then slower than all the rest of a copy.
     */
    private MethodHandle blank(MethodHandles.Lookup lookup) throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory"); // The compiler warns of any plainer use.
        Object constructor = factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, Object.class.getConstructor());
        MethodHandle newInstance = lookup.findVirtual(
                Constructor.class, "newInstance", MethodType.methodType(Object.class, Object[].class));
        return MethodHandles.insertArguments(newInstance.asFixedArity(), 0, constructor, new Object[0]);
    }

    private IllegalStateException unreachable(Throwable cause) {
        return new IllegalStateException("The fields of " + type.getName() + " cannot be reached.", cause);
    }
}
