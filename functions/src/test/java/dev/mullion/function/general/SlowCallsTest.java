package dev.mullion.function.general;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Calls whose time can grow much faster than their input. */
class SlowCallsTest {
    private static final Literal LONG_TEXT = Literal.of("a".repeat(50_000));
    private static final Literal NEAR_MISS = Literal.of("a".repeat(20_000) + "b");
    private static final Expression BACKTRACKING =
            Calls.call("rlike", Literal.of("a".repeat(60) + "!"), Literal.of("(.*a){30}$"));

    static Stream<Expression> slowCalls() {
        return Stream.of(
                BACKTRACKING,
                Calls.call("regexp_count", LONG_TEXT, Literal.of("a*a*a*b")),
                Calls.call("split", Literal.of("a".repeat(60)), Literal.of("a?".repeat(60) + "b")),
                Calls.call("like", LONG_TEXT, Literal.of("%" + NEAR_MISS.value() + "%")),
                Calls.call("contains", LONG_TEXT, NEAR_MISS),
                Calls.call("levenshtein", LONG_TEXT, NEAR_MISS),
                Calls.call("btrim", LONG_TEXT, Literal.of("b".repeat(20_000) + "a")));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("slowCalls")
    void anInterruptEndsThem(Expression call) {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Calls.valueOf(call)).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void endlessBacktrackingIsRefused() {
        assertThatThrownBy(() -> Calls.valueOf(BACKTRACKING)).hasMessageContaining("backtracks too much");
    }
}
