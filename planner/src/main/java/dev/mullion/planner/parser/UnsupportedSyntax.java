package dev.mullion.planner.parser;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/** Recognizes, where the grammar has failed, Spark syntax that the grammar lacks, so that the error can name it. */
final class UnsupportedSyntax {
    /** A clause can pass for an alias or a call, so the grammar may fail this many tokens after its start. */
    private static final int LOOK_BACK = 4;

    private static final List<String> STATEMENTS =
            List.of("ADD,CALL,CREATE CATALOG,DECLARE,DELETE,EXECUTE IMMEDIATE,LIST,MERGE,UPDATE".split(","));
    /** Statements of which only some forms are supported. */
    private static final List<String> FORMS = List.of(
            "ALTER DATABASE",
            "ALTER NAMESPACE",
            "ALTER SCHEMA",
            "COMMENT ON",
            "ALTER TABLE",
            "ALTER VIEW",
            "ANALYZE TABLE",
            "SHOW");

    private static final List<Clause> CLAUSES = List.of(
            new Clause("COLLATE", "COLLATE"),
            new Clause("AS OF", "Time travel with AS OF"),
            new Clause("PARTITIONED BY", "PARTITIONED BY here"),
            new Clause("CLUSTERED BY", "Bucketing with CLUSTERED BY"),
            new Clause("CLUSTER BY (", "CLUSTER BY in a table"),
            new Clause("WITH SCHEMA", "WITH SCHEMA other than COMPENSATION"),
            new Clause("AS JSON", "DESCRIBE ... AS JSON"),
            new Clause("REPLACE WHERE", "REPLACE WHERE"),
            new Clause("SKEWED BY", "SKEWED BY"),
            new Clause("STORED BY", "STORED BY"),
            new Clause("GENERATED", "A generated column"),
            new Clause("RETURNS", "A function that is written in SQL"));

    private record Clause(String words, String name) {}

    private UnsupportedSyntax() {}

    static MullionException error(String feature, @Nullable Position position) {
        return Condition.UNSUPPORTED_FEATURE
                .error("%s is not supported.", feature)
                .at(position);
    }

    static @Nullable MullionException near(Token failed, TokenStream tokens, Source source) {
        int first = tokens.get(0).getType() == SqlLexer.EXPLAIN ? 1 : 0;
        for (String statement : STATEMENTS) {
            if (spells(statement, tokens, first)) {
                return error("The statement " + statement, source.at(tokens.get(first)));
            }
        }
        for (String statement : FORMS) {
            if (spells(statement, tokens, first)) {
                return error("This form of " + statement, source.at(failed));
            }
        }
        if (spells("CREATE TEMPORARY TABLE", tokens, first)
                && IntStream.range(0, tokens.size()).noneMatch(start -> spells("WITH (", tokens, start))) {
            return error("CREATE TEMPORARY TABLE without WITH (...)", source.at(tokens.get(first)))
                    .hint("Name a connector, as in WITH ('connector' = 'filesystem', ...).");
        }
        if (spells("CREATE", tokens, first)
                && failed.getTokenIndex() > 2
                && spells("FUNCTION", tokens, failed.getTokenIndex() - 2)
                && failed.getType() == SqlLexer.OPEN) {
            return error("A function that is written in SQL", source.at(failed))
                    .hint("CREATE FUNCTION name AS 'class' takes one that is written in Java.");
        }
        int index = failed.getTokenIndex();
        for (int start = Math.max(0, index - LOOK_BACK); start <= index; start++) {
            for (Clause clause : CLAUSES) {
                if (spells(clause.words(), tokens, start)) {
                    return error(clause.name(), source.at(tokens.get(start)));
                }
            }
        }
        return null;
    }

    private static boolean spells(String words, TokenStream tokens, int start) {
        int index = start;
        for (String word : words.split(" ")) {
            if (index == tokens.size()
                    || !word.equalsIgnoreCase(tokens.get(index++).getText())) {
                return false;
            }
        }
        return true;
    }
}
