package dev.mullion.planner.parser;

import dev.mullion.planner.parser.SqlGrammar.OptionContext;

/** Reads the options of a view or a table, whose keys and values may be quoted or bare. */
final class Options {
    private Options() {}

    static String key(OptionContext option) {
        return option.quotedKey != null
                ? LiteralBuilder.string(option.quotedKey)
                : String.join(".", Names.of(option.dottedName().name()));
    }

    static String value(OptionContext option) {
        return option.content.getType() == SqlLexer.STRING
                ? LiteralBuilder.string(option.content)
                : option.content.getText();
    }
}
