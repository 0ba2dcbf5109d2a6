package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.DUPLICATE_KEY;

import dev.mullion.planner.parser.SqlGrammar.OptionContext;
import dev.mullion.planner.parser.SqlGrammar.OptionListContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

    static Map<String, String> all(@Nullable OptionListContext tree, Source source) {
        return all(tree == null ? List.of() : tree.option(), source);
    }

    static Map<String, String> all(List<OptionContext> written, Source source) {
        Map<String, String> options = new LinkedHashMap<>();
        for (OptionContext option : written) {
            String key = key(option);
            if (options.put(key, value(option)) != null) {
                throw DUPLICATE_KEY.error("The option %s is given twice.", key).at(source.at(option));
            }
        }
        return options;
    }
}
