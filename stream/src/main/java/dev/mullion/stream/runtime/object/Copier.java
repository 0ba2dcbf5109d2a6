package dev.mullion.stream.runtime.object;

import static java.util.Objects.requireNonNull;

import dev.mullion.stream.tuple.Tuple;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies whatever can change in an object, so that a function may go on using what it has emitted while the element waits
 * in a batch. What cannot change is returned as it is, at the price of one comparison. Objects of the JDK's classes that
 * {@link JdkCopies} does not know are shared.
 */
public final class Copier {
    private static final Plan SHARE = (value, copies) -> value;
    private static final ClassValue<Plan> PLANS = new ClassValue<>() {
        @Override
        protected Plan computeValue(Class<?> type) {
            return plan(type);
        }
    };

    private @Nullable Class<?> lastType;
    private Plan lastPlan = SHARE;

    private interface Plan {
        /** {@code copies} has those made so far, so that cycles end. It is null until an object has a part to copy. */
        Object copy(Object value, @Nullable IdentityHashMap<Object, Object> copies);
    }

    /** One thread at a time may call it. Null gives null. */
    @SuppressWarnings("unchecked") // A copy has the class of its original.
    public <T> T copy(T value) {
        if (value == null) {
            return value;
        }
        if (value.getClass() != lastType) {
            lastType = value.getClass();
            lastPlan = PLANS.get(lastType);
        }
        return lastPlan == SHARE ? value : (T) lastPlan.copy(value, null);
    }

    private static Plan plan(Class<?> type) {
        if (isFixed(type, new HashSet<>())) {
            return SHARE;
        }
        if (type.isArray()) {
            return Copier::copyArray;
        }
        if (Tuple.class.isAssignableFrom(type) && type.getPackage() == Tuple.class.getPackage()) {
            return Copier::copyTuple;
        }
        Shape shape = Shape.of(type);
        if (!shape.isOpen()) {
            return planForJdk(type);
        }
        int[] parts = IntStream.range(0, shape.fields().size())
                .filter(position -> mayChange(shape.fields().get(position)))
                .toArray();
        return type.isRecord()
                ? (value, copies) -> copyRecord(shape, parts, value, copies)
                : (value, copies) -> copyObject(shape, parts, value, copies);
    }

    private static boolean mayChange(Field field) {
        return !Modifier.isTransient(field.getModifiers())
                && !(isExact(field.getType()) && isFixed(field.getType(), new HashSet<>()));
    }

    /** Whether nothing in an object of just this class can change. */
    private static boolean isFixed(Class<?> type, Set<Class<?>> met) {
        if (type.isPrimitive()
                || Enum.class.isAssignableFrom(type)
                || type.getName().startsWith("scala.collection.immutable.")
                || !met.add(type)) {
            return true;
        }
        if (type.isArray()) {
            return false;
        }
        if (type == String.class || !Shape.of(type).isOpen()) {
            return planForJdk(type) == SHARE;
        }
        boolean isFixed = true;
        for (Field field : Shape.of(type).fields()) {
            isFixed &=
                    Modifier.isFinal(field.getModifiers()) && isExact(field.getType()) && isFixed(field.getType(), met);
        }
        met.remove(type);
        return isFixed;
    }

    /** Whether a field of this type holds no subclass that might change. */
    private static boolean isExact(Class<?> type) {
        return Modifier.isFinal(type.getModifiers()) || type.isEnum() || type == BigDecimal.class;
    }

    private static Plan planForJdk(Class<?> type) {
        UnaryOperator<Object> flat = JdkCopies.flat(type);
        if (flat != null) {
            return (value, copies) -> flat.apply(value);
        }
        UnaryOperator<Object> empty = JdkCopies.emptyLike(type);
        if (empty != null) {
            return (value, copies) -> fill(empty.apply(value), value, copies);
        }
        if (!JdkCopies.isWrapper(type)) {
            return SHARE;
        }
        boolean isFrozen = JdkCopies.isFrozen(type);
        return (value, copies) -> {
            if (isFrozen && JdkCopies.items(value).stream().allMatch(Copier::isShared)) {
                return value;
            }
            return value instanceof Optional<?> optional
                    ? Optional.ofNullable(
                            part(optional.orElse(null), copies == null ? new IdentityHashMap<>() : copies))
                    : fill(JdkCopies.emptyFor(value), value, copies);
        };
    }

    private static boolean isShared(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Long
                || value instanceof Integer
                || value instanceof Double
                || PLANS.get(value.getClass()) == SHARE;
    }

    private static @Nullable Object part(@Nullable Object value, IdentityHashMap<Object, Object> copies) {
        if (value == null || isShared(value)) {
            return value;
        }
        Object known = copies.get(value);
        return known != null ? known : PLANS.get(value.getClass()).copy(value, copies);
    }

    private static IdentityHashMap<Object, Object> noting(
            Object value, Object copy, @Nullable IdentityHashMap<Object, Object> copies) {
        IdentityHashMap<Object, Object> all = copies == null ? new IdentityHashMap<>(4) : copies;
        all.put(value, copy);
        return all;
    }

    private static Object copyTuple(Object value, @Nullable IdentityHashMap<Object, Object> copies) {
        Tuple copy = ((Tuple) value).copy();
        for (int position = copy.getArity() - 1; position >= 0; position--) {
            Object field = copy.getField(position);
            if (!isShared(field)) {
                copies = noting(value, copy, copies);
                copy.setField(requireNonNull(part(field, copies)), position);
            }
        }
        return copy;
    }

    private static Object copyObject(
            Shape shape, int[] parts, Object value, @Nullable IdentityHashMap<Object, Object> copies) {
        Object copy = shape.copy(value);
        for (int position : parts) {
            Object field = shape.get(value, position);
            if (!isShared(field)) {
                copies = noting(value, copy, copies);
                shape.set(copy, position, part(field, copies));
            }
        }
        return copy;
    }

    private static Object copyRecord(
            Shape shape, int[] parts, Object value, @Nullable IdentityHashMap<Object, Object> copies) {
        Object copy = value;
        for (int position : parts) {
            Object field = shape.get(value, position);
            if (!isShared(field)) {
                copies = copies == null ? new IdentityHashMap<>(4) : copies;
                Object own = part(field, copies);
                copy = own == field ? copy : shape.with(copy, position, own);
            }
        }
        return copy;
    }

    private static Object copyArray(Object value, @Nullable IdentityHashMap<Object, Object> copies) {
        int length = Array.getLength(value);
        Object copy = Array.newInstance(value.getClass().getComponentType(), length);
        System.arraycopy(value, 0, copy, 0, length);
        if (copy instanceof Object[] items) {
            for (int i = 0; i < length; i++) {
                if (!isShared(items[i])) {
                    copies = noting(value, copy, copies);
                    items[i] = requireNonNull(part(items[i], copies));
                }
            }
        }
        return copy;
    }

    @SuppressWarnings("unchecked") // A copy takes what its original holds.
    private static Object fill(Object copy, Object value, @Nullable IdentityHashMap<Object, Object> copies) {
        IdentityHashMap<Object, Object> all = noting(value, copy, copies);
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) ->
                    ((Map<@Nullable Object, @Nullable Object>) copy).put(part(key, all), part(item, all)));
        } else {
            ((Collection<?>) value).forEach(item -> ((Collection<@Nullable Object>) copy).add(part(item, all)));
        }
        return copy;
    }
}
