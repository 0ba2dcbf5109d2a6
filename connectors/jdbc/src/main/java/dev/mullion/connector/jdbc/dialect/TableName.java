package dev.mullion.connector.jdbc.dialect;

import static java.util.stream.Collectors.joining;

import dev.mullion.columns.error.Condition;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a table, which reaches the database in quotes whatever it holds.
 *
 * @param parts as the database stores them, the table's own last
 * @param quote the database's quotation mark
 */
public record TableName(List<String> parts, String quote) {
    private static final Pattern PART =
            Pattern.compile("\\G(?:\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|\\[([^\\]]++)]|([^.]++))(?:\\.(?!$)|$)");
    private static final Pattern BARE_WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*");
    private static final Pattern ASCII_LETTERS = Pattern.compile("[A-Za-z]+");

    /** Reads a name with dots. A part without quotes gets the letter case that it would get in the database's SQL. */
    public static TableName of(String written, DatabaseMetaData database) throws SQLException {
        List<String> parts = new ArrayList<>();
        Matcher part = PART.matcher(written.strip());
        int end = 0;
        for (; part.find(); end = part.end()) {
            if (part.group(1) != null) {
                parts.add(part.group(1).replace("\"\"", "\""));
            } else if (part.group(2) != null) {
                parts.add(part.group(2).replace("``", "`"));
            } else {
                parts.add(part.group(3) != null ? part.group(3) : fold(part.group(4), database));
            }
        }
        boolean isWhole = end > 0 && end == written.strip().length();
        return new TableName(isWhole ? parts : List.of(written), database.getIdentifierQuoteString());
    }

    private static String fold(String part, DatabaseMetaData database) throws SQLException {
        if (!BARE_WORD.matcher(part).matches()) {
            return part;
        }
        if (database.storesUpperCaseIdentifiers()) {
            return part.toUpperCase(Locale.ROOT);
        }
        // PostgreSQL leaves other letters as they are.
        return database.storesLowerCaseIdentifiers()
                ? ASCII_LETTERS.matcher(part).replaceAll(run -> run.group().toLowerCase(Locale.ROOT))
                : part;
    }

    /** A driver names a space as the mark if its database has none. */
    public static String quote(String identifier, String quote) {
        if (quote.isBlank()) {
            if (!BARE_WORD.matcher(identifier).matches()) {
                throw Condition.UNSUPPORTED_FEATURE.error("The database cannot quote the name %s.", identifier);
            }
            return identifier;
        }
        return quote + identifier.replace(quote, quote + quote) + quote;
    }

    public String name() {
        return parts.getLast();
    }

    /** The schema, or in MySQL the database. */
    Optional<String> qualifier() {
        return parts.size() > 1 ? Optional.of(parts.get(parts.size() - 2)) : Optional.empty();
    }

    public String sql() {
        return parts.stream().map(part -> quote(part, quote)).collect(joining("."));
    }

    String unqualified() {
        return quote(name(), quote);
    }

    /** Another table in the same schema. */
    public TableName sibling(String name) {
        List<String> others = new ArrayList<>(parts);
        others.set(others.size() - 1, name);
        return new TableName(others, quote);
    }
}
