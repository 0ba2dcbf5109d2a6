package dev.mullion.connector.jdbc.database;

import dev.mullion.columns.error.Condition;
import java.io.Serializable;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A JDBC URL and its connection properties. Its text holds only the kind of database, the host and the database's name. */
record Address(String url, Map<String, String> properties) implements Serializable {
    private static final Pattern SCHEME = Pattern.compile("jdbc:[A-Za-z0-9+-]+:");
    private static final Pattern BUNDLED = Pattern.compile("jdbc:(mysql|mariadb|postgresql):");
    private static final Pattern USER_INFO = Pattern.compile("(?<=//)([^:/?@]*):([^?]*)@");
    private static final Pattern PASSWORD = Pattern.compile("(?i)([?&])password=([^&]*)");
    private static final Pattern PLACE = Pattern.compile("//[\\w.-]+(:\\d{1,5})?(/[\\w.-]*)?(?=[?;]|$)");
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)passw|pwd|secret|token");
    private static final Pattern SECRET_IN_URL =
            Pattern.compile("(?i)(?:passw\\w*|pwd|secret|token)=([^&;]+)|[:/]([^:/@]+)@");

    /** Moves the password out of the URL of a bundled driver, which would log a URL that it cannot parse. */
    static Address of(String written, Map<String, String> given) {
        String url = written.strip();
        if (!SCHEME.matcher(url).lookingAt()) {
            throw Condition.INVALID_OPTIONS.error(
                    "The option 'url' must start with jdbc: and a kind of database, as in jdbc:postgresql://host/name.");
        }
        Map<String, String> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        properties.putAll(given);
        if (BUNDLED.matcher(url).lookingAt()) {
            // MariaDB's URLs have no escapes.
            UnaryOperator<String> decode = url.startsWith("jdbc:mariadb:") ? text -> text : Address::decode;
            Matcher password = PASSWORD.matcher(url);
            if (password.find()) {
                properties.put("password", decode.apply(password.group(2)));
                url = password.replaceAll("$1");
            }
            Matcher user = USER_INFO.matcher(url);
            if (user.find()) {
                properties.put("user", decode.apply(user.group(1)));
                properties.put("password", decode.apply(user.group(2)));
                url = user.replaceFirst("");
            }
        }
        return new Address(url, properties);
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            // Its message quotes the text.
            throw Condition.INVALID_OPTIONS.error(
                    "In the option 'url', write a %% of the user or the password as %%25.");
        }
    }

    /** Whether the URL or the properties set this property. */
    boolean sets(String property) {
        return properties.containsKey(property)
                || url.toLowerCase(Locale.ROOT).matches(".*[?&;]" + property.toLowerCase(Locale.ROOT) + "=.*");
    }

    /** A driver's message without the URL's details and without any secret. */
    String conceal(String message) {
        String afterScheme = url.substring(url.indexOf(':', "jdbc:".length()) + 1);
        String concealed =
                message.replaceAll("jdbc:[\\w+-]+:" + Pattern.quote(afterScheme), Matcher.quoteReplacement(toString()));
        List<String> secrets = Stream.concat(
                        properties.entrySet().stream()
                                .filter(entry ->
                                        SECRET_NAME.matcher(entry.getKey()).find())
                                .map(Map.Entry::getValue),
                        SECRET_IN_URL.matcher(url).results().map(found -> found.group(found.group(1) == null ? 2 : 1)))
                .filter(secret -> !secret.isEmpty())
                .toList();
        for (String secret : secrets) {
            concealed = concealed.replace(secret, "***");
        }
        return concealed;
    }

    @Override
    public String toString() {
        int end = url.indexOf(':', "jdbc:".length()) + 1;
        Matcher place = PLACE.matcher(url).region(end, url.length());
        return url.substring(0, end) + (place.lookingAt() ? place.group() : "...");
    }
}
