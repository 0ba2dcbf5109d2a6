package dev.mullion.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementReaderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a ';' \";\" `;`",
                "a 'it''s;' 'it\\'s;' '\\\\'",
                "a r'\\' R\"\\\" `\\`",
                "a bar'\\';'",
                "a -- it's; b\nc",
                "a /* ; /* ' */ ; */ b",
                "a /*/ ; */* 2",
                "a '--' '/*' - -1 / 2",
                "a '\n;\n'"
            })
    void semicolonsInQuotesAndCommentsEndNothing(String statement) throws IOException {
        assertThat(read(statement + ";next")).extracting(ScriptStatement::text).containsExactly(statement, "next");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "EXECUTE STATEMENT SET BEGIN INSERT a; INSERT CASE WHEN b THEN ';end;' END; END",
                "begin statement set; insert a; -- end;\n insert b;/* c */end ",
                "EXPLAIN STATEMENT SET BEGIN INSERT a;END",
                "EXECUTE STATEMENT SET BEGIN END",
                "BEGIN",
                "SELECT statement set"
            })
    void onlyAStatementSetGoesOnToItsEnd(String statement) throws IOException {
        assertThat(read(statement + ";next")).extracting(ScriptStatement::text).containsExactly(statement, "next");
    }

    @Test
    void blanksAndCommentsAloneAreNoStatement() throws IOException {
        assertThat(read("\uFEFF ;; -- a\n /* b */ /**/; -- c")).isEmpty();
    }

    @Test
    void anOpenCommentIsLeftForTheParserToRefuse() throws IOException {
        assertThat(read("/* a; b")).extracting(ScriptStatement::text).containsExactly("/* a; b");
    }

    @Test
    void statementsKnowWhereTheyStart() throws IOException {
        assertThat(read("\uFEFF窗; b;\r\n-- c\r\n  /* d */ e"))
                .extracting(ScriptStatement::start)
                .containsExactly(new Place(1, 1), new Place(1, 4), new Place(3, 11));
    }

    @Test
    void refusesAStatementPastTheLimit() {
        assertThatThrownBy(() -> read("x".repeat((16 << 20) + 1))).hasMessageContaining("longer than 16 MB");
    }

    private static List<ScriptStatement> read(String script) throws IOException {
        StatementReader reader = new StatementReader(new ByteArrayInputStream(script.getBytes(UTF_8)), false);
        List<ScriptStatement> statements = new ArrayList<>();
        for (Optional<ScriptStatement> next = reader.next(); next.isPresent(); next = reader.next()) {
            statements.add(next.get());
        }
        return statements;
    }
}
