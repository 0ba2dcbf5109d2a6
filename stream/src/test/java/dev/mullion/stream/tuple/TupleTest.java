package dev.mullion.stream.tuple;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TupleTest {
    @Test
    void everyArityReadsWritesAndCopies() {
        List<Tuple> tuples = List.of(
                Tuple1.of(0),
                Tuple2.of(0, 1),
                Tuple3.of(0, 1, 2),
                Tuple4.of(0, 1, 2, 3),
                Tuple5.of(0, 1, 2, 3, 4),
                Tuple6.of(0, 1, 2, 3, 4, 5),
                Tuple7.of(0, 1, 2, 3, 4, 5, 6),
                Tuple8.of(0, 1, 2, 3, 4, 5, 6, 7));
        for (int arity = 1; arity <= Tuple.MAX_ARITY; arity++) {
            Tuple filled = Tuple.newInstance(arity);
            IntStream.range(0, arity).forEach(position -> filled.setField(position, position));
            assertThat(tuples.get(arity - 1).copy())
                    .isEqualTo(filled)
                    .hasSameHashCodeAs(filled)
                    .isNotEqualTo(Tuple.newInstance(arity))
                    .hasToString(IntStream.range(0, arity)
                            .mapToObj(String::valueOf)
                            .collect(Collectors.joining(",", "(", ")")));
            assertThatThrownBy(() -> filled.getField(filled.getArity())).hasMessageContaining("has no field");
        }
    }
}
