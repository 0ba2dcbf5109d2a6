package dev.mullion.stream.runtime.stored;

import dev.mullion.stream.runtime.object.JdkCopies;
import dev.mullion.stream.tuple.Tuple;
import dev.mullion.stream.window.GlobalWindow;
import dev.mullion.stream.window.TimeWindow;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The forms of the JDK's usual classes and of the API's own, under labels that do not depend on where a class lives. */
@SuppressWarnings({"JdkObsolete", "NullAway"}) // An object comes back in its own class, with the nulls that it had.
final class BuiltInForms {
    private static final Map<Class<?>, Form> BY_CLASS = new HashMap<>();
    private static final Map<String, Form> BY_LABEL = new HashMap<>();

    static {
        addScalars();
        addTimes();
        addArrays();
        addHolders();
        addCollections();
        addMaps();
    }

    private BuiltInForms() {}

    /** What a program knows only by its interface, such as the result of List.of, comes back as a plain collection. */
    static @Nullable Form of(Class<?> type) {
        if (BY_CLASS.containsKey(type) || !JdkCopies.isWrapper(type)) {
            return BY_CLASS.get(type);
        }
        if (Map.class.isAssignableFrom(type)) {
            return BY_CLASS.get(LinkedHashMap.class);
        }
        return BY_CLASS.get(Set.class.isAssignableFrom(type) ? LinkedHashSet.class : ArrayList.class);
    }

    static @Nullable Form labelled(String label) {
        return BY_LABEL.get(label);
    }

    private static void addScalars() {
        value("boolean", Boolean.class, (flag, out) -> out.writeCount(flag ? 1 : 0), in -> in.readCount() == 1);
        value("byte", Byte.class, (number, out) -> out.writeLong(number), in -> (byte) in.readInt());
        value("short", Short.class, (number, out) -> out.writeLong(number), in -> (short) in.readInt());
        value("char", Character.class, (letter, out) -> out.writeCount(letter), in -> (char) in.readCount());
        value("int", Integer.class, (number, out) -> out.writeLong(number), ObjectReader::readInt);
        value("long", Long.class, (number, out) -> out.writeLong(number), ObjectReader::readLong);
        value("float", Float.class, (number, out) -> out.writeDouble(number), in -> (float) in.readDouble());
        value("double", Double.class, (number, out) -> out.writeDouble(number), ObjectReader::readDouble);
        value("string", String.class, (text, out) -> out.writeString(text), ObjectReader::readString);
        value(
                "big integer",
                BigInteger.class,
                (number, out) -> out.writeBytes(number.toByteArray()),
                in -> new BigInteger(in.readBytes()));
        value(
                "big decimal",
                BigDecimal.class,
                (number, out) -> {
                    out.writeBytes(number.unscaledValue().toByteArray());
                    out.writeLong(number.scale());
                },
                in -> new BigDecimal(new BigInteger(in.readBytes()), in.readInt()));
        value(
                "uuid",
                UUID.class,
                (id, out) -> longs(out, id.getMostSignificantBits(), id.getLeastSignificantBits()),
                in -> new UUID(in.readLong(), in.readLong()));
    }

    private static void addTimes() {
        value(
                "instant",
                Instant.class,
                (time, out) -> longs(out, time.getEpochSecond(), time.getNano()),
                in -> Instant.ofEpochSecond(in.readLong(), in.readLong()));
        value(
                "duration",
                Duration.class,
                (time, out) -> longs(out, time.toSeconds(), time.toNanosPart()),
                in -> Duration.ofSeconds(in.readLong(), in.readLong()));
        value(
                "date",
                LocalDate.class,
                (date, out) -> out.writeLong(date.toEpochDay()),
                in -> LocalDate.ofEpochDay(in.readLong()));
        value(
                "date and time",
                LocalDateTime.class,
                (time, out) -> longs(
                        out, time.toLocalDate().toEpochDay(), time.toLocalTime().toNanoOfDay()),
                in -> LocalDate.ofEpochDay(in.readLong()).atTime(LocalTime.ofNanoOfDay(in.readLong())));
        value(
                "time window",
                TimeWindow.class,
                (window, out) -> longs(out, window.getStart(), window.getEnd() - window.getStart()),
                in -> {
                    long start = in.readLong();
                    return new TimeWindow(start, start + in.readLong());
                });
        value("global window", GlobalWindow.class, (window, out) -> {}, in -> GlobalWindow.get());
    }

    private static void addArrays() {
        mutable(
                "bytes",
                byte[].class,
                (bytes, out) -> out.writeBytes(bytes),
                ObjectReader::readBytes,
                (bytes, in) -> {});
        mutable(
                "ints",
                int[].class,
                (numbers, out) -> {
                    out.writeCount(numbers.length);
                    for (int number : numbers) {
                        out.writeLong(number);
                    }
                },
                in -> new int[in.readLength()],
                (numbers, in) -> Arrays.setAll(numbers, i -> in.readInt()));
        mutable(
                "longs",
                long[].class,
                (numbers, out) -> {
                    out.writeCount(numbers.length);
                    longs(out, numbers);
                },
                in -> new long[in.readLength()],
                (numbers, in) -> Arrays.setAll(numbers, i -> in.readLong()));
        mutable(
                "doubles",
                double[].class,
                (numbers, out) -> {
                    out.writeCount(numbers.length);
                    doubles(out, numbers);
                },
                in -> new double[in.readLength()],
                (numbers, in) -> Arrays.setAll(numbers, i -> in.readDouble()));
    }

    private static void addHolders() {
        for (int arity = 1; arity <= Tuple.MAX_ARITY; arity++) {
            addTuple(arity);
        }
        register(
                Optional.class,
                Form.ofValue(
                        "optional",
                        (optional, out) -> out.writePart(((Optional<?>) optional).orElse(null)),
                        in -> Optional.ofNullable(in.readPart())));
        register(
                AtomicReference.class,
                new Form(
                        "atomic reference",
                        true,
                        (holder, out) -> out.writePart(((AtomicReference<?>) holder).get()),
                        in -> new AtomicReference<>(),
                        (holder, in) -> BuiltInForms.<AtomicReference<Object>>cast(holder)
                                .set(in.readPart())));
        BiConsumer<Object, ObjectWriter> pair = (entry, out) -> {
            out.writePart(((Map.Entry<?, ?>) entry).getKey());
            out.writePart(((Map.Entry<?, ?>) entry).getValue());
        };
        register(
                AbstractMap.SimpleEntry.class,
                new Form(
                        "entry",
                        true,
                        pair,
                        in -> new AbstractMap.SimpleEntry<>(in.readPart(), in.readPart()),
                        (entry, in) -> {}));
        Form fixedEntry = Form.ofValue(
                "fixed entry", pair, in -> new AbstractMap.SimpleImmutableEntry<>(in.readPart(), in.readPart()));
        register(AbstractMap.SimpleImmutableEntry.class, fixedEntry);
        register(Map.entry(0, 0).getClass(), fixedEntry);
        mutable(
                "int statistics",
                IntSummaryStatistics.class,
                (all, out) -> longs(out, all.getCount(), all.getMin(), all.getMax(), all.getSum()),
                in -> new IntSummaryStatistics(in.readLong(), in.readInt(), in.readInt(), in.readLong()),
                (all, in) -> {});
        mutable(
                "long statistics",
                LongSummaryStatistics.class,
                (all, out) -> longs(out, all.getCount(), all.getMin(), all.getMax(), all.getSum()),
                in -> new LongSummaryStatistics(in.readLong(), in.readLong(), in.readLong(), in.readLong()),
                (all, in) -> {});
        mutable(
                "double statistics",
                DoubleSummaryStatistics.class,
                (all, out) -> {
                    out.writeLong(all.getCount());
                    doubles(out, all.getMin(), all.getMax(), all.getSum());
                },
                in -> new DoubleSummaryStatistics(in.readLong(), in.readDouble(), in.readDouble(), in.readDouble()),
                (all, in) -> {});
    }

    private static void addTuple(int arity) {
        register(
                Tuple.newInstance(arity).getClass(),
                new Form(
                        "tuple of " + arity,
                        true,
                        (tuple, out) -> {
                            for (int position = 0; position < arity; position++) {
                                out.writePart(((Tuple) tuple).getField(position));
                            }
                        },
                        in -> Tuple.newInstance(arity),
                        (tuple, in) -> {
                            for (int position = 0; position < arity; position++) {
                                ((Tuple) tuple).setField(in.readPart(), position);
                            }
                        }));
    }

    private static void addCollections() {
        BiConsumer<Object, ObjectWriter> nothing = (items, out) -> {};
        collection("list", ArrayList.class, nothing, in -> new ArrayList<>());
        collection("linked list", LinkedList.class, nothing, in -> new LinkedList<>());
        collection("vector", Vector.class, nothing, in -> new Vector<>());
        collection("stack", Stack.class, nothing, in -> new Stack<>());
        collection("copy-on-write list", CopyOnWriteArrayList.class, nothing, in -> new CopyOnWriteArrayList<>());
        collection("deque", ArrayDeque.class, nothing, in -> new ArrayDeque<>());
        collection("set", HashSet.class, nothing, in -> new HashSet<>());
        collection("linked set", LinkedHashSet.class, nothing, in -> new LinkedHashSet<>());
        collection(
                "tree set",
                TreeSet.class,
                (set, out) -> out.writePart(((TreeSet<?>) set).comparator()),
                in -> new TreeSet<>(comparator(in)));
        collection(
                "priority queue",
                PriorityQueue.class,
                (queue, out) -> out.writePart(((PriorityQueue<?>) queue).comparator()),
                in -> new PriorityQueue<>(comparator(in)));
    }

    private static void addMaps() {
        map("map", HashMap.class, (map, out) -> {}, in -> new HashMap<>());
        map("concurrent map", ConcurrentHashMap.class, (map, out) -> {}, in -> new ConcurrentHashMap<>());
        map(
                "linked map",
                LinkedHashMap.class,
                (map, out) -> out.writeCount(isInOrderOfUse(map) ? 1 : 0),
                in -> new LinkedHashMap<>(16, 0.75f, in.readCount() == 1));
        map(
                "tree map",
                TreeMap.class,
                (map, out) -> out.writePart(((TreeMap<?, ?>) map).comparator()),
                in -> new TreeMap<>(comparator(in)));
        map(
                "enum map",
                EnumMap.class,
                (map, out) -> {
                    // Nothing else tells the class of its keys.
                    EnumMap<?, ?> empty = ((EnumMap<?, ?>) map).clone();
                    empty.clear();
                    SerializedForm.write(empty, out);
                },
                SerializedForm::read);
    }

    /** A map does not tell whether reading an entry moves it to the end, so this tries it on a copy. */
    private static boolean isInOrderOfUse(Object map) {
        if (!(map instanceof LinkedHashMap<?, ?> linked)) {
            return false;
        }
        LinkedHashMap<Integer, Integer> copy = cast(linked.clone());
        copy.clear();
        List.of(0, 1, 0).forEach(key -> copy.put(key, key));
        return copy.firstEntry().getKey() == 1;
    }

    private static Comparator<Object> comparator(ObjectReader in) {
        return cast(in.readPart());
    }

    private static void longs(ObjectWriter out, long... numbers) {
        for (long number : numbers) {
            out.writeLong(number);
        }
    }

    private static void doubles(ObjectWriter out, double... numbers) {
        for (double number : numbers) {
            out.writeDouble(number);
        }
    }

    private static <T> void value(
            String label, Class<T> type, BiConsumer<T, ObjectWriter> writer, Function<ObjectReader, T> maker) {
        register(type, Form.ofValue(label, cast(writer), cast(maker)));
    }

    private static <T> void mutable(
            String label,
            Class<T> type,
            BiConsumer<T, ObjectWriter> writer,
            Function<ObjectReader, T> maker,
            BiConsumer<T, ObjectReader> filler) {
        register(type, new Form(label, true, cast(writer), cast(maker), cast(filler)));
    }

    /** {@code head} writes what {@code maker} needs to make an empty one. */
    private static void collection(
            String label, Class<?> type, BiConsumer<Object, ObjectWriter> head, Function<ObjectReader, Object> maker) {
        BiConsumer<Object, ObjectWriter> items = (collection, out) -> {
            out.writeCount(((Collection<?>) collection).size());
            ((Collection<?>) collection).forEach(out::writePart);
        };
        register(type, new Form(label, true, head.andThen(items), maker, (collection, in) -> {
            for (int left = in.readCount(); left > 0; left--) {
                BuiltInForms.<Collection<Object>>cast(collection).add(in.readPart());
            }
        }));
    }

    private static void map(
            String label, Class<?> type, BiConsumer<Object, ObjectWriter> head, Function<ObjectReader, Object> maker) {
        BiConsumer<Object, ObjectWriter> entries = (map, out) -> {
            out.writeCount(((Map<?, ?>) map).size());
            ((Map<?, ?>) map).forEach((key, value) -> {
                out.writePart(key);
                out.writePart(value);
            });
        };
        register(type, new Form(label, true, head.andThen(entries), maker, (map, in) -> {
            for (int left = in.readCount(); left > 0; left--) {
                BuiltInForms.<Map<Object, Object>>cast(map).put(in.readPart(), in.readPart());
            }
        }));
    }

    private static void register(Class<?> type, Form form) {
        BY_CLASS.put(type, form);
        BY_LABEL.put(form.label(), form);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // A form gets only objects of its class.
    private static <T> T cast(Object object) {
        return (T) object;
    }
}
