package dev.mullion.connector.jdbc.write;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.jdbc.database.Link;
import dev.mullion.connector.jdbc.dialect.TableName;
import dev.mullion.planner.parser.SqlParser;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How to create a table that a write does not find.
 *
 * @param ownTypes by the position of a column, the type that the user chose for it, in Spark's SQL
 * @param suffix the user's SQL that follows the list of columns
 */
public record NewTable(StructType schema, Map<Integer, String> ownTypes, String suffix) implements Serializable {
    private static final Pattern COLUMN =
            Pattern.compile("\\G\\s*(?:`((?:[^`]|``)+)`|([^\\s`,]+))\\s+((?:\\([^)]*\\)|[^,(])+?)\\s*(?:,(?!\\s*$)|$)");
    private static final Pattern SIZED_TEXT = Pattern.compile("(?i)(var)?char\\s*\\(\\s*\\d+\\s*\\)");

    /** Reads the option createTableColumnTypes, such as {@code name VARCHAR(64), pay DECIMAL(9, 2)}. */
    public static NewTable of(StructType schema, String columnTypes, String suffix) {
        List<String> names = schema.names().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        if (Set.copyOf(names).size() < names.size()) {
            throw Condition.COLUMN_ALREADY_EXISTS.error("Two of the columns %s have the same name.", schema.names());
        }
        Map<Integer, String> types = new HashMap<>();
        Matcher column = COLUMN.matcher(columnTypes);
        int end = 0;
        for (; column.find(); end = column.end()) {
            String name =
                    column.group(1) == null ? column.group(2) : column.group(1).replace("``", "`");
            int position = names.indexOf(name.toLowerCase(Locale.ROOT));
            if (position < 0 || types.put(position, column.group(3)) != null) {
                throw Condition.INVALID_OPTIONS.error(
                        "The option 'createTableColumnTypes' names %s twice, or it is not among the columns %s.",
                        name, schema.names());
            }
        }
        if (!columnTypes.substring(end).isBlank()) {
            throw Condition.INVALID_OPTIONS.error(
                    "The option 'createTableColumnTypes' must be a list such as 'name VARCHAR(64), n INT', not '%s'.",
                    columnTypes);
        }
        return new NewTable(schema, types, suffix);
    }

    void create(TableName table, Link link) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            String own = ownTypes.get(columns.size());
            String type = own != null && SIZED_TEXT.matcher(own).matches()
                    ? own
                    : link.dialect()
                            .typeName(
                                    own == null ? field.type() : SqlParser.parseType(own),
                                    link.connection().getMetaData());
            columns.add(link.quote(field.name()) + " " + type);
        }
        link.execute("CREATE TABLE " + table.sql() + " (" + String.join(", ", columns) + ") " + suffix);
    }
}
