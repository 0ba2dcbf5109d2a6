package dev.mullion.stream.runtime.stored;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.stream.runtime.object.ProgramClasses;
import dev.mullion.stream.tuple.Tuple2;
import dev.mullion.stream.tuple.Tuple8;
import dev.mullion.stream.window.GlobalWindow;
import dev.mullion.stream.window.TimeWindow;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StoredFormTest {
    @TempDir
    Path folder;

    private enum Mood {
        CALM,
        WILD {
            @Override
            public String toString() {
                return "wild!";
            }
        }
    }

    private record Point(
            long x, int y, double z, short s, byte b, char c, float f, boolean flag, String name, Mood mood) {}

    private static class Base {
        long inherited = 1;
    }

    private static final class Node extends Base {
        final List<Node> next = new ArrayList<>();
        transient String scratch = "fresh";
    }

    private static final class Only implements Serializable {
        private static final long serialVersionUID = 1;
        static final Only ONE = new Only();

        private Object readResolve() {
            return ONE;
        }
    }

    record Holder(Object held) {}

    static Stream<Arguments> values() {
        Point point =
                new Point(Long.MIN_VALUE, -7, -0.0, (short) -3, (byte) 200, '\uffff', 1.1f, true, null, Mood.WILD);
        return Stream.of(
                        point,
                        Long.MAX_VALUE,
                        Double.NaN,
                        "a\u0000é\ud83d😀",
                        new BigDecimal("-12.3400"),
                        BigInteger.TEN.pow(40),
                        new UUID(-1, 5),
                        Instant.MIN,
                        Duration.ofNanos(-1),
                        LocalDate.MAX,
                        LocalDateTime.of(1, 2, 3, 4, 5, 6, 7),
                        ZonedDateTime.parse("2024-03-31T03:00+02:00[Europe/Berlin]"),
                        Timestamp.from(Instant.ofEpochSecond(5, 123_456_789)),
                        List.of(),
                        List.of(point, 2),
                        Arrays.asList(1, null),
                        Set.of("a"),
                        Map.of(Mood.CALM, List.of(point)),
                        Collections.unmodifiableMap(new HashMap<>(Map.of(1, point))),
                        new EnumMap<>(Map.of(DayOfWeek.MONDAY, point)),
                        new EnumMap<>(Mood.class),
                        EnumSet.of(Mood.WILD),
                        new ConcurrentSkipListSet<>(Set.of(3, 1)),
                        BitSet.valueOf(new long[] {5, 9}),
                        Optional.of(point),
                        Optional.empty(),
                        Map.entry("k", point),
                        Tuple2.of(point, null),
                        Tuple8.of(1, 2, 3, 4, 5, 6, 7, Tuple2.of("a", 'b')),
                        new TimeWindow(Long.MIN_VALUE, Long.MAX_VALUE),
                        GlobalWindow.get(),
                        new byte[] {-1, 0},
                        new int[] {-1, Integer.MAX_VALUE},
                        new long[][] {{1, -2}, null},
                        new double[] {0.1},
                        new boolean[] {true, false},
                        new Point[] {point, null})
                .map(value -> Arguments.of(new Holder(value)));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueComesBackEqual(Holder holder) {
        assertThat(again(holder).held).isEqualTo(holder.held);
    }

    @Test
    void containersKeepTheirOrderAndTheirRules() {
        TreeSet<Integer> falling = new TreeSet<>(Comparator.reverseOrder());
        falling.addAll(List.of(1, 3));
        PriorityQueue<String> shortest =
                new PriorityQueue<>((Comparator<String> & Serializable) (a, b) -> a.length() - b.length());
        shortest.addAll(List.of("aaa", "z"));
        LinkedHashMap<String, Integer> byUse = new LinkedHashMap<>(4, 1, true);
        List.of("b", "a").forEach(key -> byUse.put(key, 0));

        TreeSet<Integer> set = again(falling);
        set.add(2);
        LinkedHashMap<String, Integer> map = again(byUse);
        map.put("b", 1);

        assertThat(set).containsExactly(3, 2, 1);
        assertThat(again(shortest).poll()).isEqualTo("z");
        assertThat(map.keySet()).containsExactly("a", "b");
        assertThat(again(new TreeMap<>(Map.of(2, "b", 1, "a"))).firstKey()).isEqualTo(1);
        assertThat(again(new ArrayDeque<>(List.of(2, 1)))).containsExactly(2, 1);
        assertThat(again(new AtomicLong(4))).hasValue(4);
        assertThat(again(new AtomicReference<>(new Holder(1)))).hasValue(new Holder(1));
        assertThat(again(LongStream.of(3, 9).summaryStatistics()).getAverage()).isEqualTo(6);
        assertThat(again(IntStream.of().summaryStatistics()).getMin()).isEqualTo(Integer.MAX_VALUE);
        assertThat(again(Only.ONE)).isSameAs(Only.ONE);
    }

    @Test
    void objectsThatChangeKeepTheirIdentityWithinAValue() {
        Node root = new Node();
        root.inherited = 5;
        root.scratch = "used";
        Stream.generate(Node::new).limit(40).forEach(root.next::add);
        root.next.addAll(List.of(root, root.next.get(0), root.next.get(39)));

        Node copy = again(root);

        assertThat(copy.next.subList(40, 43)).containsExactly(copy, copy.next.get(0), copy.next.get(39));
        assertThat(copy.inherited).isEqualTo(5);
        assertThat(copy.scratch).isEqualTo("fresh");
    }

    @Test
    void namesAreAmongTheLabelsAndNoneIsOfMullion() {
        BytesBuilder entries = new BytesBuilder(1);
        ObjectWriter out = new ObjectWriter(entries);
        out.writeEach(List.of(Tuple2.of(new TimeWindow(0, 1), DayOfWeek.MONDAY), new AtomicLong(), new AtomicLong()));
        entries.endRow();

        assertThat(new String(entries.get(0).toArray(), ISO_8859_1)).doesNotContain("java", "MONDAY");
        assertThat(new String(out.labels().get(0).toArray(), ISO_8859_1))
                .containsOnlyOnce("AtomicLong")
                .doesNotContain("mullion");
    }

    @Test
    void whatCannotBeStoredIsNamed() {
        Supplier<String> lambda = () -> "";
        Node chain = new Node();
        for (int i = 0; i < 200_000; i++) {
            Node before = new Node();
            before.next.add(chain);
            chain = before;
        }
        Node deep = chain;

        assertThatThrownBy(() -> again(new Holder(Thread.currentThread())))
                .hasMessageContainingAll("STATE_NOT_STORABLE", "'test'", "$Holder", "java.lang.Thread");
        assertThatThrownBy(() -> again(new Holder(lambda))).hasMessageContaining("Lambda");
        assertThatThrownBy(() -> again(deep)).hasMessageContaining("nested too deeply");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class Acc { long n; }                   | class Acc { long n; long m; }             | It is:  Acc class(long m, long n)
            class Acc { long n; }                   | class Acc { long m; }                     | It was: Acc class(long n)
            class Acc { long n; }                   | class Acc { double n; }                   | has changed
            class Acc { java.util.List<Long> n; }   | class Acc { java.util.List<String> n; }   | has changed
            class Acc { long n; }                   | record Acc(long n) {}                     | has changed
            class Acc { long n; }                   | class Other {}                            | class Acc, which is missing
            class Acc { E e = E.B; } enum E {A, B}  | class Acc { E e; } enum E {A}             | constant B
            class Acc extends java.util.Date { static final long serialVersionUID = 1; } | class Acc extends java.util.Date { static final long serialVersionUID = 1; long n; } | had the fields
            """)
    void aChangedClassIsRefused(String before, String after, String message) throws Exception {
        assertThatThrownBy(() -> across(before, after))
                .isInstanceOf(MullionException.class)
                .hasMessageContainingAll("CHECKPOINT_REFUSED.INCOMPATIBLE_JOB", message);
    }

    @Test
    void fieldsAndConstantsMayMoveAndMethodsChange() throws Exception {
        Object read = across(
                "class Acc { long n = 3; E e = E.B; } enum E {A, B}",
                "class Acc { E e; transient int t; long n; public String toString() { return e + \"\" + n; } } enum E {B, C, A}");

        assertThat(read).hasToString("B3");
    }

    /** Writes a new Acc of one program, and reads it with the classes of another. */
    private Object across(String before, String after) throws Exception {
        try (URLClassLoader first = compile(before, "first");
                URLClassLoader second = compile(after + " class Anchor {}", "second")) {
            byte[] bytes = ObjectBytes.write(new FieldsForm(first.loadClass("Acc")).make(), "test");
            return read(bytes, new FieldsForm(second.loadClass("Anchor")).make());
        }
    }

    private URLClassLoader compile(String source, String name) throws IOException {
        Path classes = Files.createDirectory(folder.resolve(name));
        Path file = Files.writeString(classes.resolve("Program.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classes.toString(), file.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {classes.toUri().toURL()});
    }

    @SuppressWarnings("unchecked")
    private <T> T again(T value) {
        return (T) read(ObjectBytes.write(value, "test"), this);
    }

    private static Object read(byte[] bytes, Object ofProgram) {
        return new ObjectBytes(ProgramClasses.of(ofProgram)).read(new Bytes(bytes, 0, bytes.length));
    }
}
