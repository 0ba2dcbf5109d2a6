package dev.mullion.stream.runtime.object;

import dev.mullion.columns.error.Condition;
import dev.mullion.stream.tuple.Tuple;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** The hash of a program's key. It is the same in every process, since stored state is filed under it. */
public final class Keys {
    private static final Condition INVALID_KEY = new Condition("INVALID_KEY", "22023");
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final ClassValue<Kind> KINDS = new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
            return kind(type);
        }
    };

    private enum Kind {
        OWN_HASH,
        BY_FIELDS,
        IDENTITY
    }

    private Keys() {}

    /** A {@code Long} or an {@code Integer} is its own hash, so equal hashes prove two of them equal. */
    public static long hash(@Nullable Object key) {
        if (key == null) {
            throw INVALID_KEY
                    .error("A key is null.")
                    .hint("Filter such elements out, or give them a key of their own.");
        }
        if (key instanceof Long number) {
            return number;
        }
        if (key instanceof Integer number) {
            return number;
        }
        return key instanceof String text ? text.hashCode() : hashOther(key);
    }

    /** Fails unless a key that has come from another process has the hash here that it had there. */
    public static void requireHash(Object key, long there) {
        if (hash(key) != there) {
            throw INVALID_KEY
                    .error("The key %s has another hash code in each of the cluster's processes.", key)
                    .hint("The hashCode of %s must be the same everywhere, as an enum's is not. A record's is."
                            .formatted(key.getClass().getName()));
        }
    }

    /** A key of the fields, as a tuple. */
    public static Tuple tupleOf(Object element, FieldAccess[] fields) {
        Tuple key = Tuple.newInstance(fields.length);
        for (int position = 0; position < fields.length; position++) {
            Object value = fields[position].get(element);
            if (value != null) {
                key.setField(value, position);
            }
        }
        return key;
    }

    private static long hashOther(Object key) {
        long hash = 0;
        if (key instanceof Tuple tuple) {
            for (int position = 0; position < tuple.getArity(); position++) {
                hash = add(hash, tuple.getField(position));
            }
            return hash;
        }
        if (key instanceof Enum<?> constant) {
            return constant.name().hashCode(); // Its own hash differs from one process to the next.
        }
        return switch (KINDS.get(key.getClass())) {
            case OWN_HASH -> key.hashCode();
            case BY_FIELDS -> {
                Shape shape = Shape.of(key.getClass());
                for (int position = 0; position < shape.fields().size(); position++) {
                    hash = add(hash, shape.get(key, position));
                }
                yield hash;
            }
            case IDENTITY ->
                throw INVALID_KEY
                        .error(
                                "A %s cannot be a key or part of one, since equal ones have different hash codes.",
                                key.getClass().getTypeName())
                        .hint(
                                key.getClass().isArray()
                                        ? "Turn the array into a List or a String."
                                        : "Use a record, or override equals and hashCode.");
        };
    }

    private static long add(long hash, @Nullable Object part) {
        return hash * MULTIPLIER + (part == null ? 0 : hash(part));
    }

    private static Kind kind(Class<?> type) {
        Method hashCode;
        try {
            hashCode = type.getMethod("hashCode");
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
        if (hashCode.getDeclaringClass() == Object.class) {
            return Kind.IDENTITY;
        }
        // The hashCode that the compiler gives a record is final, and would take an enum's or an array's identity.
        boolean isDerived = type.isRecord()
                && Modifier.isFinal(hashCode.getModifiers())
                && Shape.of(type).isOpen();
        return isDerived && !Shape.of(type).fields().stream().allMatch(Keys::isPlain) ? Kind.BY_FIELDS : Kind.OWN_HASH;
    }

    private static boolean isPlain(Field field) {
        return field.getType().isPrimitive() || field.getType() == String.class;
    }
}
