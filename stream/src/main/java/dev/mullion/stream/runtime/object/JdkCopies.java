package dev.mullion.stream.runtime.object;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How to copy those of the JDK's classes that hold data. Their fields are closed to reflection. */
public final class JdkCopies {
    private JdkCopies() {}

    /** Makes a copy of a collection or map that has no items yet, or is null for any other class. */
    @SuppressWarnings("JdkObsolete") // A copy has the class of its original.
    static @Nullable UnaryOperator<Object> emptyLike(Class<?> type) {
        return switch (type.getName()) {
            case "java.util.ArrayList" -> list -> new ArrayList<>(((List<?>) list).size());
            case "java.util.LinkedList" -> list -> new LinkedList<>();
            case "java.util.Stack" -> stack -> new java.util.Stack<>();
            case "java.util.Vector" -> vector -> new java.util.Vector<>();
            case "java.util.ArrayDeque" -> deque -> new ArrayDeque<>();
            case "java.util.PriorityQueue" -> queue -> new PriorityQueue<>(((PriorityQueue<?>) queue).comparator());
            case "java.util.HashSet" -> set -> new HashSet<>();
            case "java.util.LinkedHashSet" -> set -> new LinkedHashSet<>();
            case "java.util.TreeSet" -> set -> new TreeSet<>(((TreeSet<?>) set).comparator());
            case "java.util.HashMap" -> map -> new HashMap<>();
            case "java.util.LinkedHashMap" -> map -> new LinkedHashMap<>();
            case "java.util.TreeMap" -> map -> new TreeMap<>(((TreeMap<?, ?>) map).comparator());
            case "java.util.EnumMap" -> map -> ((EnumMap<?, ?>) map).clone();
            case "java.util.concurrent.ConcurrentHashMap" -> map -> new ConcurrentHashMap<>();
            case "java.util.concurrent.CopyOnWriteArrayList" -> list -> new CopyOnWriteArrayList<>();
            default -> null;
        };
    }

    /** Copies an object that can change and refers to nothing that can, or is null for any other class. */
    @SuppressWarnings({"JdkObsolete", "JavaUtilDate", "UnnecessaryStringBuilder"}) // A copy keeps its class.
    static @Nullable UnaryOperator<Object> flat(Class<?> type) {
        return switch (type.getName()) {
            case "java.lang.StringBuilder" -> text -> new StringBuilder((CharSequence) text);
            case "java.lang.StringBuffer" -> text -> new StringBuffer((CharSequence) text);
            case "java.util.Date", "java.sql.Date", "java.sql.Time", "java.sql.Timestamp" ->
                date -> ((Date) date).clone();
            case "java.util.GregorianCalendar" -> calendar -> ((Calendar) calendar).clone();
            case "java.util.BitSet" -> bits -> ((BitSet) bits).clone();
            case "java.util.RegularEnumSet", "java.util.JumboEnumSet" -> set -> ((EnumSet<?>) set).clone();
            case "java.util.concurrent.atomic.AtomicInteger" ->
                number -> new AtomicInteger(((AtomicInteger) number).get());
            case "java.util.concurrent.atomic.AtomicLong" -> number -> new AtomicLong(((AtomicLong) number).get());
            default -> null;
        };
    }

    /** Whether the class is one that a program knows only by its interface, such as a view or the result of List.of. */
    public static boolean isWrapper(Class<?> type) {
        boolean isContainer = List.class.isAssignableFrom(type)
                || Set.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type);
        boolean isSorted = SortedSet.class.isAssignableFrom(type) || SortedMap.class.isAssignableFrom(type);
        return type == Optional.class
                || (isContainer
                        && !isSorted
                        && !Modifier.isPublic(type.getModifiers())
                        && type.getName().startsWith("java.util."));
    }

    /** Whether a wrapper always shows the same items. */
    static boolean isFrozen(Class<?> type) {
        return type == Optional.class
                || type.getName().startsWith("java.util.ImmutableCollections$")
                || type.getName().startsWith("java.util.Collections$Empty");
    }

    /** The items of a wrapper; of a map, its values. */
    static Collection<?> items(Object wrapper) {
        return switch (wrapper) {
            case Optional<?> optional -> optional.stream().toList();
            case Map<?, ?> map -> map.values();
            default -> (Collection<?>) wrapper;
        };
    }

    /** An empty container with the interface and the order of a wrapper other than an Optional. */
    static Object emptyFor(Object wrapper) {
        return switch (wrapper) {
            case Map<?, ?> map -> new LinkedHashMap<>();
            case Set<?> set -> new LinkedHashSet<>();
            default -> new ArrayList<>();
        };
    }
}
