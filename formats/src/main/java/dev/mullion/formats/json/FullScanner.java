package dev.mullion.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.Growth;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Puts any JSON on a tape, through Jackson. The tape's text is a copy of the source followed by the scalars. */
final class FullScanner {
    private static final int MAX_DEPTH = 1000;
    private static final int MAX_NUMBER_LENGTH = 1000;
    /** A longer text is copied in parts, because encoding it at once takes seven bytes for each character. */
    private static final int LONG_TEXT = 1 << 16;

    private static final Map<Set<Extension>, JsonFactory> FACTORIES = new ConcurrentHashMap<>();

    private final JsonFactory factory;
    private final Tape tape;
    private final BytesBuilder text = new BytesBuilder(1);
    private int[] origins = new int[64];
    private int[] open = new int[16];

    FullScanner(Set<Extension> extensions, Tape tape) {
        factory = FACTORIES.computeIfAbsent(extensions, FullScanner::factory);
        this.tape = tape;
    }

    /** Scans the first value. Gives false if there are only comments. */
    boolean scan(byte[] source, int start, int end, boolean refusesRest) {
        text.advanceTo(0);
        text.append(source, start, end);
        tape.clear();
        try (JsonParser json = factory.createParser(source, start, end - start)) {
            try {
                if (json.nextToken() == null) {
                    return false;
                }
                scanValue(json);
                tape.finishDecoded(text.reserve(0), origins);
                if (refusesRest && json.nextToken() != null) {
                    throw new BadJson(BadJson.Fault.EXTENT, originOf(json), "a second value follows the first");
                }
                return true;
            } catch (JsonProcessingException e) {
                JsonLocation place = e.getLocation() == null ? json.currentLocation() : e.getLocation();
                int offset = Math.clamp(place.getByteOffset(), 0, end - start);
                throw e.getOriginalMessage().startsWith("Unexpected end-of-input")
                        ? new BadJson(BadJson.Fault.EXTENT, offset, "the JSON ends before it is complete")
                        : new BadJson(BadJson.Fault.SYNTAX, offset, () -> reason(e));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void scanValue(JsonParser json) throws IOException {
        int depth = 0;
        int count = 0;
        for (JsonToken token = json.currentToken(); ; token = json.nextToken()) {
            int origin = originOf(json);
            if (token.isStructEnd()) {
                tape.close(open[--depth], origin + 1);
            } else {
                origins = Growth.ensure(origins, count + 1);
                origins[count++] = origin;
                if (token.isStructStart()) {
                    open = Growth.ensure(open, depth + 1);
                    open[depth++] =
                            tape.add(token == JsonToken.START_OBJECT ? Tape.OBJECT : Tape.ARRAY, origin, origin);
                } else {
                    addScalar(json, token);
                }
            }
            if (depth == 0) {
                return;
            }
        }
    }

    private void addScalar(JsonParser json, JsonToken token) throws IOException {
        int start = text.position();
        if (json.getTextLength() > LONG_TEXT) {
            try (Writer out = new OutputStreamWriter(JsonEncoder.streamTo(text), StandardCharsets.UTF_8)) {
                json.getText(out);
            }
        } else {
            text.append(
                    token == JsonToken.VALUE_NUMBER_FLOAT && json.isNaN() && !endsInDigit(json.getText())
                            ? Double.toString(json.getDoubleValue())
                            : json.getText());
        }
        int kind = switch (token) {
            case VALUE_NULL -> Tape.NULL;
            case VALUE_TRUE, VALUE_FALSE -> Tape.BOOLEAN;
            case VALUE_NUMBER_INT -> Tape.WHOLE;
            case VALUE_NUMBER_FLOAT -> Tape.FRACTION;
            default -> Tape.STRING;
        };
        tape.add(kind, start, text.position());
    }

    private static boolean endsInDigit(String number) {
        return Character.isDigit(number.charAt(number.length() - 1));
    }

    private static int originOf(JsonParser json) {
        return (int) json.currentTokenLocation().getByteOffset();
    }

    /** Jackson's words, without its advice on its own settings. */
    private static String reason(JsonProcessingException failure) {
        String words = failure.getOriginalMessage();
        if (failure instanceof StreamConstraintsException) {
            return words.contains("nesting depth")
                    ? "values may be nested at most " + MAX_DEPTH + " deep"
                    : words.contains("Number value")
                            ? "a number may have at most " + MAX_NUMBER_LENGTH + " digits"
                            : "the keys are too many or too long";
        }
        if (words.contains("(non-standard) comment")) {
            return "a comment needs the option allowComments";
        }
        String brief = words.replaceFirst("(?s)( \\(for |: enable ).*", "").replaceAll("\\p{Cc}", "?");
        return "this is not valid JSON (" + brief + ")";
    }

    private static JsonFactory factory(Set<Extension> extensions) {
        JsonFactoryBuilder builder = new JsonFactoryBuilder()
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxNumberLength(MAX_NUMBER_LENGTH)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build());
        for (Extension extension : extensions) {
            builder.enable(
                    switch (extension) {
                        case COMMENTS -> JsonReadFeature.ALLOW_JAVA_COMMENTS;
                        case SINGLE_QUOTES -> JsonReadFeature.ALLOW_SINGLE_QUOTES;
                        case UNQUOTED_KEYS -> JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES;
                        case LEADING_ZEROS -> JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS;
                        case NAN_AND_INFINITY -> JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS;
                        case ANY_ESCAPE -> JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER;
                        case CONTROL_CHARACTERS -> JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS;
                    });
        }
        return builder.build();
    }
}
