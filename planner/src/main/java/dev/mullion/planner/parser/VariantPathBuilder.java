package dev.mullion.planner.parser;

import dev.mullion.columns.error.Position;
import dev.mullion.planner.parser.SqlGrammar.SuffixContext;
import dev.mullion.planner.syntax.Expr;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns {@code value:key.key[index]['key']} into one call of variant_get, which is named after the last key. */
final class VariantPathBuilder {
    private final Expr variant;
    private final StringBuilder path = new StringBuilder("$");
    private @Nullable String lastKey;

    VariantPathBuilder(Expr variant) {
        this.variant = variant;
    }

    /** The expression for the path up to and with this suffix, or null if the suffix is no step of a path. */
    @Nullable
    Expr follow(SuffixContext suffix, Position position) {
        Token subscript = suffix.value() != null && suffix.value().start.equals(suffix.value().stop)
                ? suffix.value().start
                : suffix.subscript;
        if (suffix.name() != null) {
            addKey(Names.of(suffix.name()), true);
        } else if (subscript != null && subscript.getType() == SqlLexer.STRING) {
            addKey(LiteralBuilder.string(subscript), false);
        } else if (subscript != null && subscript.getType() == SqlLexer.NUMBER) {
            path.append('[').append(subscript.getText()).append(']');
        } else {
            return null;
        }
        Expr part = ExpressionBuilder.call(
                "variant_get", position, variant, ExpressionBuilder.string(path.toString(), position));
        return lastKey == null ? part : new Expr.Alias(part, lastKey, position);
    }

    private void addKey(String key, boolean isName) {
        lastKey = key;
        if (isName && key.matches("[^.\\[]+")) {
            path.append('.').append(key);
        } else {
            char quote = key.contains("'") ? '"' : '\'';
            path.append('[').append(quote).append(key).append(quote).append(']');
        }
    }
}
