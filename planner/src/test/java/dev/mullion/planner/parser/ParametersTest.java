package dev.mullion.planner.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ParametersTest {
    private static final Expr HOSTILE = text("x' OR 1 = 1; DROP VIEW t --");

    @Test
    void aNamedValueStandsAtEachOfItsMarkersAndStaysAValue() {
        Relation.Select select = select(SqlParser.parse("SELECT :a, ':a', :a FROM t", Map.of("a", HOSTILE)));

        assertThat(select.items().getFirst()).isSameAs(HOSTILE);
        assertThat(((Expr.Literal) select.items().get(1)).value()).isEqualTo(":a");
        assertThat(select.items().getLast()).isSameAs(HOSTILE);
    }

    @Test
    void questionMarksCountInTheOrderOfTheText() {
        List<Expr> values = List.of(text("first"), text("t"), text("third"));
        Relation.Select select = select(SqlParser.parse("SELECT ? /* ? */ FROM IDENTIFIER(?) WHERE ?", values));
        Relation.Filter filter = (Relation.Filter) select.input();

        assertThat(select.items()).containsExactly(values.getFirst());
        assertThat(((Relation.Table) filter.input()).name()).containsExactly("t");
        assertThat(filter.condition()).isSameAs(values.getLast());
    }

    @Test
    void identifierMakesANameAndNothingElse() {
        String query = "SELECT 1 FROM IDENTIFIER('db.' || :name)";
        Relation table =
                select(SqlParser.parse(query, Map.of("name", text("`a``; b`")))).input();

        assertThat(((Relation.Table) table).name()).containsExactly("db", "a`; b");
        assertThatThrownBy(() -> SqlParser.parse(query, Map.of("name", text("t WHERE false"))))
                .hasMessageContaining("is not a name");
    }

    @Test
    void aMarkerWithoutAValueIsNamed() {
        assertThatThrownBy(() -> SqlParser.parse("SELECT :a, :b", Map.of("a", HOSTILE)))
                .hasMessageStartingWith("[UNBOUND_SQL_PARAMETER] The parameter :b");
        assertThatThrownBy(() -> SqlParser.parse("SELECT ?, ?", List.of(HOSTILE)))
                .hasMessageStartingWith("[UNBOUND_SQL_PARAMETER] The parameter ? number 2");
    }

    @Test
    void aNameIsSplitAtDotsOutsideBackquotes() {
        assertThat(SqlParser.parseName("db.`my.table`")).containsExactly("db", "my.table");
    }

    private static Expr text(String value) {
        return new Expr.Literal(value, ScalarType.STRING, null);
    }

    private static Relation.Select select(Statement statement) {
        return (Relation.Select) ((Statement.Query) statement).query();
    }
}
