package dev.mullion.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.error.Condition;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** One statement of a script, without its semicolon and the blanks and comments before it. */
public record ScriptStatement(byte[] bytes, Place start) {
    /** Whether it is EXIT or QUIT, which end a script. */
    public boolean isExit() {
        return bytes.length <= 16
                && ShellWord.of(new String(bytes, UTF_8))
                        .filter(word -> word != ShellWord.HELP)
                        .isPresent();
    }

    /** The statement's text. Bytes that are not UTF-8 are an error, since a guess would change its strings. */
    public String text() {
        ByteBuffer input = ByteBuffer.wrap(bytes);
        try {
            return UTF_8.newDecoder().decode(input).toString();
        } catch (CharacterCodingException malformed) {
            int line = start.line();
            for (int i = 0; i < input.position(); i++) {
                line += bytes[i] == '\n' ? 1 : 0;
            }
            throw Condition.INVALID_UTF8_STRING
                    .error("Line %d of the script is not UTF-8 text.", line)
                    .hint("Save the script as UTF-8.");
        }
    }
}
