package dev.mullion.planner.parser;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.parser.SqlGrammar.InsertContext;
import dev.mullion.planner.parser.SqlGrammar.InsertsContext;
import dev.mullion.planner.parser.SqlGrammar.PartitionSpecContext;
import dev.mullion.planner.parser.SqlGrammar.PartitionValueContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds INSERT statements from their parse trees. */
record InsertBuilder(Source source, RelationBuilder relations) {
    Statement.Inserts inserts(InsertsContext tree) {
        return new Statement.Inserts(tree.insert().stream().map(this::insert).toList());
    }

    private Statement.Insert insert(InsertContext tree) {
        InsertTarget target = tree.DIRECTORY() == null ? table(tree) : directory(tree);
        Relation query = relations.query(tree.query());
        if (tree.WITH() != null) {
            query = new Relation.With(relations.namedQueries(tree.namedQuery(), false), query, source.at(tree));
        }
        return new Statement.Insert(target, query, source.at(tree.dottedName()));
    }

    private InsertTarget table(InsertContext tree) {
        List<Expr.Name> columns = tree.names() == null
                ? List.of()
                : tree.names().name().stream()
                        .map(name -> new Expr.Name(List.of(Names.of(name)), source.at(name)))
                        .toList();
        return new InsertTarget.Table(
                Names.of(tree.dottedName().name()),
                tree.OVERWRITE() != null,
                partition(tree.partitionSpec()),
                columns,
                tree.BY() != null);
    }

    List<InsertTarget.Partition> partition(@Nullable PartitionSpecContext tree) {
        return tree == null
                ? List.of()
                : tree.partitionValue().stream().map(this::partition).toList();
    }

    private InsertTarget.Partition partition(PartitionValueContext tree) {
        Expr value = tree.expression() == null ? null : relations.expressions().expression(tree.expression());
        return new InsertTarget.Partition(Names.of(tree.name()), value, source.at(tree));
    }

    private InsertTarget directory(InsertContext tree) {
        Map<String, String> options = new HashMap<>();
        Options.all(tree.optionList(), source)
                .forEach((key, value) -> options.put(key.toLowerCase(Locale.ROOT), value));
        if (options.containsKey("path") == (tree.path != null)) {
            throw new Condition("PARSE_SYNTAX_ERROR", "42601")
                    .error("Name the folder once: after DIRECTORY, or as the option path.")
                    .at(source.at(tree.DIRECTORY().getSymbol()));
        }
        if (tree.path != null) {
            options.put("path", LiteralBuilder.string(tree.path));
        }
        return new InsertTarget.Directory(
                String.join(".", Names.of(tree.dottedName().name())).toLowerCase(Locale.ROOT), options);
    }
}
