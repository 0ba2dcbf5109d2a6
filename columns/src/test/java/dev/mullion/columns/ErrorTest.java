package dev.mullion.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.error.Spelling;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrorTest {
    @Test
    void theMarkStandsUnderThePlaceAfterWideText() {
        String sql = "SELECT 1,\n  '得分', nme FROM t";
        MullionException error = new Condition("UNRESOLVED_COLUMN", "42703")
                .error("There is no %s.", "nme")
                .at(new Position(sql, sql.indexOf("nme"), sql.indexOf(" FROM")))
                .hint("Try name.");

        assertThat(error.getMessage().lines())
                .containsExactly(
                        "[UNRESOLVED_COLUMN] There is no nme.",
                        "At line 2, column 9:",
                        "    '得分', nme FROM t",
                        "            ^^^",
                        "Try name.");
    }

    @Test
    void swappedLettersAreTheNearestMistake() {
        assertThat(Spelling.closest("Yaer", List.of("user", "tier", "year", "quarter")))
                .containsExactly("year", "user", "tier");
    }
}
