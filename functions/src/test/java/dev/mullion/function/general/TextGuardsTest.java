package dev.mullion.function.general;

import static dev.mullion.columns.type.ScalarType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What recorded answers cannot show of the text functions: limits, and results that are random. */
class TextGuardsTest {
    @Test
    void aHugeResultIsRefusedBeforeItIsMade() {
        Literal many = Literal.of(2_000_000_000);
        for (Expression huge : List.of(
                Calls.call("repeat", Literal.of("ab"), many),
                Calls.call("space", many),
                Calls.call("lpad", Literal.of("a"), many),
                Calls.call("format_number", Literal.of(1), many),
                Calls.call("format_string", Literal.of("%02000000000d"), Literal.of(1)))) {
            assertThatThrownBy(() -> Calls.valueOf(huge)).hasMessageContaining("LIMIT_EXCEEDED");
        }
    }

    @Test
    void equalValuesOfADictionaryAreEncryptedDifferently() {
        Column secret = Column.fresh("s", STRING, false);
        Vector rows = new DictionaryVector(3, Values.toVector(STRING, List.of("same")), new int[3]);
        Expression encrypted = Calls.call("hex", Calls.call("aes_encrypt", secret, Literal.of("0123456789abcdef")));

        assertThat(Calls.valuesOf(encrypted, secret, rows)).hasSize(3).doesNotHaveDuplicates();
    }
}
