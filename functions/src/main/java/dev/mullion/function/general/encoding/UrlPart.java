package dev.mullion.function.general.encoding;

import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.formats.lines.TextErrors.shown;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Flat;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.function.kernel.Screened;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The kernel that takes one part out of a URL, with its escapes as they are. */
record UrlPart() implements Kernel {
    private static final Condition INVALID_URL = new Condition("INVALID_URL", "22P02");

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("parse_url")
                        .arguments(2, 3)
                        .doc(
                                "Gives the PROTOCOL, AUTHORITY, USERINFO, HOST, FILE, PATH, QUERY or REF of a URL, or NULL. "
                                        + "A key after QUERY picks one value.")
                        .example("parse_url('https://example.com/find?q=tram', 'QUERY', 'q')")
                        .scalar(call -> bind(call, call.context().onInvalid())),
                named("try_parse_url")
                        .arguments(2, 3)
                        .doc("Is parse_url, but gives NULL for a string that is not a URL.")
                        .example("try_parse_url('not a URL', 'HOST')")
                        .scalar(call -> bind(call, OnFailure.NULL)));
    }

    private static Expression bind(Invocation call, OnFailure onFailure) {
        List<Expression> arguments = IntStream.range(0, call.count())
                .mapToObj(i -> call.exactly(i, STRING))
                .toList();
        return Call.of(call.name(), STRING, new Screened(UrlPartLoops.hasNoSpace(), new UrlPart()), arguments)
                .onFailure(onFailure);
    }

    @Loop
    static boolean hasNoSpace(Bytes url) {
        for (int position = url.start(); position < url.end(); position++) {
            if (url.array()[position] == ' ') {
                return false;
            }
        }
        return true;
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        int size = arguments.size();
        FlatVector[] columns = Flat.columns(arguments);
        boolean[] skipped = Nulls.inAny(arguments);
        boolean[] nulls = new boolean[size];
        BytesBuilder out = new BytesBuilder(size);
        for (int row = 0; row < size; row++) {
            try {
                String part = skipped != null && skipped[row] ? null : find(columns, row);
                nulls[row] = part == null;
                out.append(Objects.requireNonNullElse(part, ""));
            } catch (URISyntaxException e) {
                MullionException refusal = INVALID_URL
                        .error("%s is not a URL: %s.", shown(e.getInput()), e.getReason())
                        .hint("try_parse_url gives NULL for it.");
                nulls = failures.absorb(refusal, row, nulls, size);
            }
            out.endRow();
        }
        return out.build(Nulls.ifAny(nulls, size));
    }

    @Override
    public boolean addsNulls() {
        return true;
    }

    private static @Nullable String find(FlatVector[] columns, int row) throws URISyntaxException {
        String part = text(columns[1], row);
        if (columns.length == 2) {
            return partOf(new URI(text(columns[0], row)), part);
        }
        String query = part.equals("QUERY") ? new URI(text(columns[0], row)).getRawQuery() : null;
        return query == null ? null : valueOf(text(columns[2], row), query);
    }

    private static @Nullable String partOf(URI url, String part) {
        return switch (part) {
            case "PROTOCOL" -> url.getScheme();
            case "AUTHORITY" -> url.getRawAuthority();
            case "USERINFO" -> url.getRawUserInfo();
            case "HOST" -> url.getHost();
            case "FILE" -> url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
            case "PATH" -> url.getRawPath();
            case "QUERY" -> url.getRawQuery();
            case "REF" -> url.getRawFragment();
            default -> null;
        };
    }

    private static @Nullable String valueOf(String key, String query) {
        String pairs = "&" + query + "&";
        String label = "&" + key + "=";
        int found = pairs.indexOf(label);
        int start = found + label.length();
        return found < 0 ? null : pairs.substring(start, pairs.indexOf('&', start));
    }

    private static String text(FlatVector strings, int row) {
        return ((BytesVector) strings).get(row).toString();
    }
}
