package dev.mullion.stream.type;

import dev.mullion.stream.tuple.Tuple;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;

/** The common type hints. */
public final class Types {
    public static final TypeInformation<String> STRING = new TypeInformation<>();
    public static final TypeInformation<Boolean> BOOLEAN = new TypeInformation<>();
    public static final TypeInformation<Byte> BYTE = new TypeInformation<>();
    public static final TypeInformation<Short> SHORT = new TypeInformation<>();
    public static final TypeInformation<Integer> INT = new TypeInformation<>();
    public static final TypeInformation<Long> LONG = new TypeInformation<>();
    public static final TypeInformation<Float> FLOAT = new TypeInformation<>();
    public static final TypeInformation<Double> DOUBLE = new TypeInformation<>();
    public static final TypeInformation<Character> CHAR = new TypeInformation<>();
    public static final TypeInformation<BigDecimal> BIG_DEC = new TypeInformation<>();
    public static final TypeInformation<BigInteger> BIG_INT = new TypeInformation<>();
    public static final TypeInformation<Instant> INSTANT = new TypeInformation<>();
    public static final TypeInformation<LocalDate> LOCAL_DATE = new TypeInformation<>();
    public static final TypeInformation<LocalDateTime> LOCAL_DATE_TIME = new TypeInformation<>();

    private Types() {}

    public static <T extends Tuple> TypeInformation<T> TUPLE(TypeInformation<?>... fields) {
        return new TypeInformation<>();
    }

    public static <T> TypeInformation<T> POJO(Class<T> type) {
        return TypeInformation.of(type);
    }

    public static <T> TypeInformation<T> GENERIC(Class<T> type) {
        return TypeInformation.of(type);
    }

    public static <E> TypeInformation<List<E>> LIST(TypeInformation<E> element) {
        return new TypeInformation<>();
    }

    public static <K, V> TypeInformation<Map<K, V>> MAP(TypeInformation<K> key, TypeInformation<V> value) {
        return new TypeInformation<>();
    }
}
