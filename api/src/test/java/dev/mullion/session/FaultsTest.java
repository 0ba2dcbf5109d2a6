package dev.mullion.session;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class FaultsTest {
    @Test
    void namesAnAllocationThatCannotBeMet() {
        assertThatThrownBy(() -> Faults.named(() -> new long[Integer.MAX_VALUE]))
                .hasMessageStartingWith("[OUT_OF_MEMORY]");
    }

    @Test
    void namesAStackOverflow() {
        assertThatThrownBy(() -> Faults.named(() -> depth(Integer.MAX_VALUE)))
                .hasMessageStartingWith("[STATEMENT_TOO_COMPLEX]");
    }

    @Test
    void namesABugAndKeepsItsCause() {
        assertThatThrownBy(() -> Faults.named(() -> List.of().getFirst()))
                .hasMessageStartingWith("[INTERNAL_ERROR] java.util.NoSuchElementException")
                .hasCauseInstanceOf(NoSuchElementException.class);
    }

    private static int depth(int levels) {
        return levels == 0 ? 0 : 1 + depth(levels - 1);
    }
}
