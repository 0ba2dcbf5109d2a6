package dev.mullion.extreme;

import dev.mullion.Session;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.extreme.Example.Argument;
import dev.mullion.function.definition.FunctionHelp;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Makes queries that call one function, and learns which types of arguments the function takes. */
final class Calls {
    private static final String BOUNDS =
            "CURRENT_ROW 0_PRECEDING 1_FOLLOWING 2147483647_PRECEDING 2147483647_FOLLOWING";

    private final String name;
    private final String kind;
    private final int fewest;
    private final int most;
    private final Draws draws;
    private final List<List<Argument>> taken = new ArrayList<>();
    private List<Argument> last = List.of();

    Calls(FunctionHelp help, Session session, Draws draws) {
        this.draws = draws;
        name = help.name();
        kind = help.kind();
        fewest = help.function().minArguments();
        most = Math.min(help.function().maxArguments(), fewest + 6);
        taken.add(Example.arguments(help, session));
    }

    /** Keeps the types of the last query, which gave an answer, as a start for others. */
    void answered() {
        if (!taken.contains(last)) {
            taken.add(last);
        }
    }

    String next() {
        last = signature();
        int rows = draws.oneIn(2) ? 1 : 1 + draws.below(4);
        boolean hasColumns = !kind.equals("scalar") || draws.oneIn(2);
        List<String> arguments = new ArrayList<>();
        List<String> values = new ArrayList<>(
                IntStream.range(0, rows).mapToObj(String::valueOf).toList());
        StringBuilder names = new StringBuilder("k");
        for (Argument argument : last) {
            if (hasColumns && argument.type() != null && (arguments.isEmpty() != draws.oneIn(3))) {
                arguments.add("c" + arguments.size());
                names.append(", ").append(arguments.getLast());
                values.replaceAll(row -> row + ", " + value(argument));
            } else {
                arguments.add(value(argument));
            }
        }
        // The join makes dictionaries of the columns.
        String table = " FROM VALUES (" + String.join("), (", values) + ") AS t(" + names + ")"
                + (draws.oneIn(8) ? ", range(70)" : "");
        return query(String.join(", ", arguments), hasColumns ? table : "");
    }

    private String query(String arguments, String table) {
        String call = "`" + name + "`(" + arguments + ")";
        return switch (kind) {
            case "aggregate" -> aggregate(arguments, table);
            case "window" -> "SELECT " + call + " OVER (ORDER BY k)" + table;
            case "generator" ->
                (draws.oneIn(2) ? "SELECT " + call + table : "SELECT *" + table + ", LATERAL " + call) + " LIMIT 9";
            default -> "SELECT " + call + table;
        };
    }

    private String aggregate(String arguments, String table) {
        String call = "SELECT " + name + (draws.oneIn(8) ? "(DISTINCT " : "(") + arguments + ")";
        if (name.matches("percentile_(cont|disc)") || draws.oneIn(30)) {
            call += " WITHIN GROUP (ORDER BY " + EdgeValues.value(EdgeValues.type(draws), draws) + ")";
        }
        return switch (draws.below(4)) {
            case 0 -> call + table + " GROUP BY k % 2";
            case 1 -> call + " OVER (ORDER BY k ROWS BETWEEN " + bound() + " AND " + bound() + ")" + table;
            default -> call + table;
        };
    }

    private String bound() {
        return draws.word(BOUNDS).replace('_', ' ');
    }

    /** A list of arguments that the function has taken, or one that differs in its length or in some types. */
    private List<Argument> signature() {
        List<Argument> arguments = new ArrayList<>(draws.oneIn(3) ? taken.getFirst() : draws.among(taken));
        int count = draws.oneIn(40)
                ? draws.below(most + 2)
                : draws.oneIn(4) || arguments.size() < fewest
                        ? fewest + draws.below(most - fewest + 1)
                        : arguments.size();
        Argument other = new Argument("", EdgeValues.type(draws), null);
        while (arguments.size() < count) {
            arguments.add(draws.oneIn(2) ? other : new Argument("", EdgeValues.type(draws), null));
        }
        if (count > 0 && draws.oneIn(3)) {
            Argument replaced = arguments.get(draws.below(count));
            Argument instead = replaced.type() instanceof ArrayType
                    ? new Argument("", new ArrayType(EdgeValues.type(draws), true), null)
                    : other;
            boolean inAll = draws.oneIn(2);
            arguments.replaceAll(old ->
                    old.equals(replaced) || (inAll && Objects.equals(old.type(), replaced.type())) ? instead : old);
        }
        return arguments.subList(0, count);
    }

    private String value(Argument argument) {
        if (argument.type() == null) {
            String head = argument.sql().substring(0, argument.sql().indexOf("->") + 3);
            return draws.oneIn(2) ? argument.sql() : head + EdgeValues.value(EdgeValues.type(draws), draws);
        }
        if (argument.sql().isEmpty() || draws.oneIn(2)) {
            return EdgeValues.value(argument.type(), draws);
        }
        return switch (argument.value()) {
            case String text when draws.oneIn(2) -> EdgeValues.quoted(draws.damaged(text));
            case byte[] bytes when !draws.oneIn(4) -> "X'" + HexFormat.of().formatHex(draws.damaged(bytes)) + "'";
            case null, default -> argument.sql();
        };
    }
}
