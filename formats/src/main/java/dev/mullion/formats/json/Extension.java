package dev.mullion.formats.json;

import dev.mullion.formats.FormatOptions;
import java.util.EnumSet;
import java.util.Set;

/** What may be read beyond standard JSON. */
enum Extension {
    COMMENTS("allowComments", false),
    SINGLE_QUOTES("allowSingleQuotes", true),
    UNQUOTED_KEYS("allowUnquotedFieldNames", false),
    LEADING_ZEROS("allowNumericLeadingZeros", false),
    NAN_AND_INFINITY("allowNonNumericNumbers", true),
    ANY_ESCAPE("allowBackslashEscapingAnyCharacter", false),
    CONTROL_CHARACTERS("allowUnquotedControlChars", false);

    private final String option;
    private final boolean usual;

    Extension(String option, boolean usual) {
        this.option = option;
        this.usual = usual;
    }

    static Set<Extension> allowedBy(FormatOptions options) {
        Set<Extension> allowed = EnumSet.noneOf(Extension.class);
        for (Extension extension : values()) {
            if (options.flag(extension.option, extension.usual)) {
                allowed.add(extension);
            }
        }
        return allowed;
    }
}
