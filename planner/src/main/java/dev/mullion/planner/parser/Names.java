package dev.mullion.planner.parser;

import dev.mullion.planner.parser.SqlGrammar.NameContext;
import dev.mullion.planner.parser.SqlGrammar.NamesContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads names, with or without backquotes. */
final class Names {
    private Names() {}

    static String of(Token name) {
        String text = name.getText();
        return name.getType() == SqlLexer.QUOTED
                ? text.substring(1, text.length() - 1).replace("``", "`")
                : text;
    }

    static String of(NameContext name) {
        return of(name.start);
    }

    static List<String> of(List<NameContext> names) {
        List<String> parts = new ArrayList<>(names.size());
        for (NameContext name : names) {
            parts.add(of(name));
        }
        return parts;
    }

    /** The names in an optional column list. */
    static List<String> listed(@Nullable NamesContext list) {
        return list == null ? List.of() : of(list.name());
    }
}
