package dev.mullion.planner.explain;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Literal;
import dev.mullion.time.Zone;
import java.math.BigDecimal;
import java.util.HexFormat;

/** Constants as SQL writes them. An instant is shown in UTC, so the text means the same in every session. */
final class LiteralText {
    private LiteralText() {}

    static String of(Literal literal) {
        return switch (literal.value()) {
            case null -> "NULL";
            case Boolean truth -> truth ? "TRUE" : "FALSE";
            case String text -> quote(text);
            case byte[] binary -> "X'" + HexFormat.of().withUpperCase().formatHex(binary) + "'";
            case BigDecimal decimal -> decimal.toPlainString();
            case Object integer when literal.type().isIntegral() -> integer.toString();
            default -> ofCast(literal);
        };
    }

    private static String ofCast(Literal literal) {
        String text = String.valueOf(Casts.text(literal, new BindContext(Settings.DEFAULTS, Zone.UTC, 0)));
        return switch (literal.type()) {
            case ScalarType.TIMESTAMP -> "TIMESTAMP " + quote(text + "Z");
            case ScalarType.DATE, ScalarType.TIMESTAMP_NTZ, ScalarType.CALENDAR_INTERVAL ->
                literal.type().sql() + " " + quote(text);
            default -> text;
        };
    }

    private static String quote(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + "'";
    }
}
