package dev.mullion.planner.parser;

import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.util.List;
import java.util.stream.Collectors;

/** Prints syntax in a short form that shows its structure and leaves out positions. */
final class Outline {
    private Outline() {}

    static String of(Expr expr) {
        return switch (expr) {
            case Expr.Name name -> String.join("/", name.parts());
            case Expr.Star star ->
                String.join("/", star.qualifier()) + "*" + (star.except().isEmpty() ? "" : "-" + of(star.except()));
            case Expr.Literal literal ->
                literal.value() instanceof String text ? "'" + text + "'" : "" + literal.value();
            case Expr.DatetimeLiteral literal -> literal.type().simpleName() + "'" + literal.text() + "'";
            case Expr.Call call ->
                call.name()
                        + (call.modifiers().distinct() ? "-distinct" : "")
                        + (call.modifiers().ignoreNulls() ? "-ignoring" : "")
                        + of(call.arguments());
            case Expr.Row row -> "row" + of(row.values());
            case Expr.Cast cast ->
                (cast.isTry() ? "try:" : "") + cast.type().simpleName() + "{" + of(cast.value()) + "}";
            case Expr.Case cases ->
                "case" + (cases.operand() == null ? "" : " " + of(cases.operand()))
                        + of(cases.branches().stream().map(Expr.Branch::when).toList());
            case Expr.Extract extract -> of(extract.base()) + "[" + of(extract.key()) + "]";
            case Expr.Lambda lambda -> lambda.parameters() + " -> " + of(lambda.body());
            case Expr.Over over -> of(over.call()) + " over" + of(over.window().partitionBy());
            case Expr.Alias alias -> of(alias.value()) + " as " + alias.name();
            case Expr.ScalarQuery query -> "{" + of(query.query()) + "}";
            case Expr.Exists exists -> "exists{" + of(exists.query()) + "}";
            case Expr.InQuery in -> of(in.value()) + " in {" + of(in.query()) + "}";
            default -> expr.toString();
        };
    }

    static String of(Relation relation) {
        return switch (relation) {
            case Relation.Checked checked -> "dataframe";
            case Relation.Watermarked watermarked -> "watermarked";
            case Relation.Edited edits -> "edited";
            case Relation.Deduplicate deduplicate -> "deduplicate";
            case Relation.Table table -> String.join("/", table.name());
            case Relation.Files files -> "files:" + files.path();
            case Relation.TableFunction function ->
                function.arguments().stream()
                        .map(Outline::of)
                        .collect(Collectors.joining(", ", function.name() + "(", ")"));
            case Relation.Values values -> "values" + of(values.rows()) + values.columns();
            case Relation.Aliased aliased -> "(" + of(aliased.input()) + ") as " + aliased.name();
            case Relation.Join join -> "(" + of(join.left()) + " " + join.kind() + " " + of(join.right()) + ")";
            case Relation.Filter filter -> of(filter.input()) + " where " + of(filter.condition());
            case Relation.OneRow none -> "-";
            case Relation.Select select ->
                of(select.input()) + " select" + of(select.items())
                        + (select.groupBy().isEmpty()
                                ? ""
                                : " by" + of(select.groupBy().keys()));
            case Relation.Sort sort -> of(sort.input()) + " sorted";
            case Relation.Hint hint -> of(hint.input()) + " hint " + hint.name();
            case Relation.Limit limit -> of(limit.input()) + " limited";
            case Relation.SetOperation set ->
                set.inputs().stream()
                        .map(Outline::of)
                        .collect(Collectors.joining("; ", set.kind() + (set.distinct() ? "{" : "-ALL{"), "}"));
            case Relation.With with -> "with " + with.queries().size() + ": " + of(with.body());
            default -> relation.toString();
        };
    }

    private static String of(Relation.Argument argument) {
        return (argument.parameter() == null ? "" : argument.parameter() + ": ")
                + switch (argument) {
                    case Relation.Argument.Value value -> of(value.value());
                    case Relation.Argument.Rows rows ->
                        "{" + of(rows.rows()) + "} by" + of(rows.partitions().keys());
                };
    }

    private static String of(List<? extends Expr> expressions) {
        return expressions.stream().map(Outline::of).collect(Collectors.joining(", ", "(", ")"));
    }
}
