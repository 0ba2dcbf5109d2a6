package dev.mullion.stream.runtime.object;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.stream.tuple.Tuple1;
import dev.mullion.stream.tuple.Tuple2;
import dev.mullion.stream.tuple.Tuple3;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class ObjectsTest {
    private final Copier copier = new Copier();

    private enum Unit {
        GRAM
    }

    private record Weight(Unit unit, int amount) {}

    private record Parcel(String name, Weight weight, List<String> notes) {}

    /** Laid out as scalac lays out a case class. */
    public static final class CaseClass {
        private final String name;
        private final long count;

        CaseClass(String name, long count) {
            this.name = name;
            this.count = count;
        }

        public String name() {
            return name;
        }

        public long count() {
            return count;
        }
    }

    /** Its property has another name than its field. */
    public static final class Bean {
        private int stored;
        Bean next;

        public int getPrice() {
            return stored;
        }

        public void setPrice(int price) {
            stored = price;
        }
    }

    @Test
    void fieldsAreReadAndSetInACopy() {
        Parcel parcel = new Parcel("p", new Weight(Unit.GRAM, 1), List.of());
        assertThat(FieldAccess.named("weight.amount").with(parcel, 2))
                .isEqualTo(new Parcel("p", new Weight(Unit.GRAM, 2), List.of()));
        assertThat(FieldAccess.named("*").get(parcel)).isSameAs(parcel);
        assertThat(FieldAccess.named("f1.f0").get(Tuple2.of(1, Tuple1.of("x")))).isEqualTo("x");
        assertThat(FieldAccess.at(1).with(new int[] {1, 2}, 3)).isEqualTo(new int[] {1, 3});

        CaseClass original = new CaseClass("a", 1);
        CaseClass changed = (CaseClass) FieldAccess.named("count").with(original, 2L);
        assertThat(List.of(changed.name(), changed.count(), FieldAccess.at(1).get(original)))
                .isEqualTo(List.of("a", 2L, 1L));

        Bean bean = new Bean();
        assertThat(FieldAccess.named("price").get(FieldAccess.named("price").with(bean, 7)))
                .isEqualTo(7);
        assertThat(bean.getPrice()).isZero();
    }

    @Test
    void whatCannotChangeIsNotCopied() {
        for (Object fixed : List.of(
                "a",
                1L,
                Instant.EPOCH,
                Unit.GRAM,
                new Weight(Unit.GRAM, 1),
                new CaseClass("a", 1),
                new Parcel("p", null, List.of("x")))) {
            assertThat(copier.copy(fixed)).isSameAs(fixed);
        }
    }

    @Test
    void copiesAreEqualAndShareNothingThatCanChange() {
        Parcel parcel = new Parcel("p", null, new ArrayList<>(List.of("x")));
        List<Object> holders = List.of(
                parcel,
                Tuple3.of(1, parcel, 2),
                new Object[] {parcel},
                new HashSet<>(Set.of(parcel)),
                new HashMap<>(Map.of(1, parcel)),
                new TreeMap<>(Map.of(1, parcel)),
                new ConcurrentHashMap<>(Map.of(1, parcel)),
                List.of(parcel),
                Map.of(1, parcel),
                Arrays.asList(parcel, parcel),
                Optional.of(parcel));
        List<Object> copies = holders.stream().map(copier::copy).toList();
        assertThat(copies.toArray()).isEqualTo(holders.toArray());
        parcel.notes().add("later");
        assertThat(Arrays.deepToString(copies.toArray())).doesNotContain("later");
    }

    @Test
    void aCopyKeepsOrderAndCycles() {
        TreeSet<Integer> falling = new TreeSet<>(Comparator.reverseOrder());
        falling.addAll(List.of(1, 2));
        assertThat(copier.copy(falling)).isNotSameAs(falling).containsExactly(2, 1);
        Bean ring = new Bean();
        ring.next = new Bean();
        ring.next.next = ring;
        Bean copy = copier.copy(ring);
        assertThat(copy.next.next).isSameAs(copy).isNotSameAs(ring);
    }

    @Test
    void enumsHashByNameWhereverTheyAre() {
        assertThat(Keys.hash(Unit.GRAM)).isEqualTo(Keys.hash("GRAM"));
        assertThat(Keys.hash(new Weight(Unit.GRAM, 1))).isEqualTo(Keys.hash(Tuple2.of("GRAM", 1)));
        assertThatThrownBy(() -> Keys.hash(Tuple1.of(new byte[0]))).hasMessageContaining("byte[] cannot be a key");
    }
}
